package scan

import (
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// noise makes secrets at run time, so that the repository holds none.
func noise(seed string, size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		sum := sha512.Sum512(fmt.Append(nil, seed, i))
		b.WriteString(strings.NewReplacer("+", "", "/", "").Replace(base64.RawStdEncoding.EncodeToString(sum[:])))
	}
	return b.String()[:size]
}

var (
	token    = "ghp" + "_" + noise("token", 36)
	password = noise("password", 24)
	contract = protocol.Scan{
		Patterns: []protocol.ScanPattern{{Name: "ticket", Regex: `\bINT-\d{4}$`}, {Name: "optional", Regex: `(?:zzz)?`}},
		Terms:    []string{"Acme", "Ann", "Jane Doe", "Jose", "Müller", "山田 太郎", "プロジェクトX", "ホーク", "db1.corp.example"},
	}
)

func privateKey(seed string) string {
	lines := []string{"-----BEGIN RSA PRIVATE" + " KEY-----"}
	for i := range 25 {
		lines = append(lines, noise(fmt.Sprint(seed, i), 64))
	}
	return strings.Join(append(lines, noise(seed, 10)+"==", "-----END RSA PRIVATE"+" KEY-----\n"), "\n")
}

func places(findings []Finding) string {
	var list []string
	for _, f := range findings {
		list = append(list, fmt.Sprintf("%s:%d", f.Rule, f.Line))
	}
	return strings.Join(list, " ")
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy, s string) string {
	return expect.Must(unicode.UTF16(order, mark).NewEncoder().String(s))
}

func TestAdded(t *testing.T) {
	s := expect.Must(New(contract))
	leak, key := "one\nt = '"+token+"'\n", privateKey("a")
	filler := strings.Repeat("a line of filling\n", chunkSize/18)
	for _, tc := range []struct{ name, path, before, after, want string }{
		{"clean", "a.js", "", "const token = process.env.TOKEN\n", ""},
		{"token", "a.js", "", leak, "github-pat:2"},
		{"two rules, one secret", "a.js", "", "token = '" + token + "'", "github-pat:1"},
		{"generic", "a.js", "", "password = '" + password + "'", "generic-api-key:1"},
		{"value on the next line", "a.js", "", "password =\n  '" + password + "'\n", "generic-api-key:2"},
		{"allow comment", "a.js", "", token + " // gitleaks:allow\n", "github-pat:1"},
		{"comment that gitleaks lists", "a.js", "", "password = '" + password + "' // --mount=type=secret,\n", "generic-api-key:1"},
		{"exempt name", "node_modules/x/gitleaks.toml", "", leak, "github-pat:2"},
		{"exempt extension", "logo.svg", "", leak, "github-pat:2"},
		{"checksum", "go.sum", "", "example.com/oauth2 v0.3.0 h1:" + noise("sum", 43) + "=\r\n", ""},
		{"no checksum", "go.sum", "", "example.com/oauth2 v0.3.0 h1:" + password + "\n", "generic-api-key:1"},
		{"rule for some files", "main.tf", "", `password = "` + strings.ToLower(password[:9]) + `"`, "hashicorp-tf-password:1"},
		{"not one of those files", "main.js", "", `password = "` + strings.ToLower(password[:9]) + `"`, ""},
		{"already there", "a.js", leak, "new\n" + leak + "new\n", ""},
		{"only line endings", "a.js", leak, text.BOM + strings.ReplaceAll(leak, "\n", "\r\n"), ""},
		{"only the encoding", "a.js", leak, utf16(unicode.LittleEndian, unicode.UseBOM, leak), ""},
		{"copied", "a.js", leak, leak + leak, "github-pat:4"},
		{"removed", "a.js", leak, "one\n", ""},
		{"NUL", "a.js", "", "x\x00\npassword=" + password + "\x00y", "generic-api-key:2"},
		{"UTF-16", "a.js", "", utf16(unicode.LittleEndian, unicode.UseBOM, leak+"山田太郎"), "github-pat:2 term:3"},
		{"UTF-16 without a mark", "a.js", "", utf16(unicode.BigEndian, unicode.IgnoreBOM, leak+"山田太郎"), "github-pat:2 term:3"},
		{"false mark", "a.js", "", "\xff\xfe" + leak, "github-pat:2"},
		{"key", "id", "", "\n" + key, "private-key:2"},
		{"key with CRLF", "id", "", strings.ReplaceAll(key, "\n", "\r\n"), "private-key:1"},
		{"key under an old header", "id", privateKey("b"), key, "private-key:2"},
		{"key without a footer", "id", "", key[:300], "private-key:2"},
		{"header alone", "a.js", "", "if (s.startsWith('" + key[:31] + "')) {\n  load(s)\n}\n", ""},
		{"key across chunks", "id", "", filler[180:] + key, fmt.Sprint("private-key:", chunkSize/18-9)},
		{"long line", "a.js", "", strings.Repeat("key(x);", 6000) + "password='" + password + "';" + strings.Repeat("f(x);", 6000), "generic-api-key:1"},
		{"pattern", "a.js", "", "INT-12345\r\nsee INT-1234\r\n", "ticket:2"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			findings := expect.Must(s.Added(t.Context(), tc.path, []byte(tc.before), []byte(tc.after)))
			if diff := cmp.Diff(tc.want, places(findings)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTerms(t *testing.T) {
	s := expect.Must(New(contract))
	for text, want := range map[string]string{
		"ACME, acme.":                    "#, #.",
		"ACME_URL newAcmeClient":         "#_URL new#Client",
		"Annotation planned acmes xAnnY": "Annotation planned acmes xAnnY",
		`"a\nann"`:                       `"a\n#"`,
		"jane\t doe, Jane\nDoe":          "#, #\n#",
		"MÜLLER Mu\u0308ller Muller":     "# # Muller",
		"José Jose\u0301 Jose":           "José Jose\u0301 #",
		"担当は山田太郎さんと山田　太郎です":               "担当は#さんと#です",
		"弊社Acmeの ａｃｍｅ Ac\u200bme":         "弊社#の # #",
		"ﾌﾟﾛｼﾞｪｸﾄxの件 プロジェクトXY":            "#の件 プロジェクトXY",
		"ホーク ポーク ホーグ ﾎｰｸﾞ":                "# ポーク ホーグ ﾎｰｸﾞ",
		"db1.corp.example db1xcorp.examp": "# db1xcorp.examp",
	} {
		if got := strings.ReplaceAll(string(expect.Must(s.Redact([]byte(text)))), Mark, "#"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	s := expect.Must(New(contract))
	for path, want := range map[string]string{
		"src/app.js":             "",
		"src/acme/app.js":        "src/[redacted]/app.js term:0",
		"keys/" + token + ".txt": "keys/[redacted].txt github-pat:0",
		"certs/server.p12":       "certs/server.p12 pkcs12-file:0",
	} {
		got := ""
		if findings := expect.Must(s.Name(t.Context(), path)); len(findings) > 0 {
			got = findings[0].File + " " + places(findings)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestAllowances(t *testing.T) {
	scan := func(path, content string, allow ...protocol.ScanAllowance) []Finding {
		return expect.Must(expect.Must(New(protocol.Scan{Terms: contract.Terms, Allow: allow})).Added(t.Context(), path, nil, []byte(content)))
	}
	const path = "test/acme/a.js"
	fingerprint := scan(path, "\n\n"+token)[0].Fingerprint
	for _, tc := range []struct {
		allow   protocol.ScanAllowance
		allowed bool
	}{
		{protocol.ScanAllowance{}, false},
		{protocol.ScanAllowance{Rule: "github-pat"}, true},
		{protocol.ScanAllowance{Rule: RuleTerm}, false},
		{protocol.ScanAllowance{Paths: []shared.Glob{"test/acme/**"}}, true},
		{protocol.ScanAllowance{Paths: []shared.Glob{"src/**", "["}}, false},
		{protocol.ScanAllowance{Rule: RuleTerm, Paths: []shared.Glob{"test/**"}}, false},
		{protocol.ScanAllowance{Fingerprint: fingerprint}, true},
		{protocol.ScanAllowance{Fingerprint: scan("other.js", token)[0].Fingerprint}, false},
		{protocol.ScanAllowance{Fingerprint: scan(path, token[:39]+"0")[0].Fingerprint}, false},
	} {
		if findings := scan(path, token, tc.allow); (len(findings) == 0) != tc.allowed {
			t.Errorf("%+v left %v", tc.allow, findings)
		}
	}
}

func TestFindingsAreBounded(t *testing.T) {
	findings := expect.Must(expect.Must(New(contract)).Added(t.Context(), "a", nil, []byte(strings.Repeat("acme\n", 2*MaxFindings))))
	if len(findings) != MaxFindings {
		t.Errorf("got %d findings", len(findings))
	}
}

func TestACancelledScanIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := expect.Must(New(contract)).Added(ctx, "a.js", nil, []byte(token)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheShortcutForTheGenericRuleLosesNothing(t *testing.T) {
	rule, matched := expect.Must(defaultConfig()).Rules[ruleGeneric], 0
	for _, name := range []string{"", "_of.the-first 2", `"`, "'] ", strings.Repeat("x", 20) + "\r\n'"} {
		for _, operator := range []string{"=", ">", ":", ":::=", "||", "=>", "?=", ",", "("} {
			for _, value := range []string{password, " `" + password[:10] + "`", "\n  '" + password + "'", "========ab", "short one"} {
				rest := name + operator + value
				if rule.Regex.MatchString("key" + rest) {
					if matched++; !givenAValue(rest) {
						t.Errorf("%q is passed over", rest)
					}
				}
			}
		}
	}
	if matched < 100 || givenAValue(": not a value") || givenAValue("/v1/orders="+password) {
		t.Errorf("%d cases matched, or the shortcut passes over nothing", matched)
	}
}

// The search by keyword would silently lose a rule that a later gitleaks writes in another way.
func TestEveryRuleOfGitleaksCanBeReached(t *testing.T) {
	defaults := expect.Must(defaultConfig())
	if len(defaults.Rules) < 200 {
		t.Fatalf("there are only %d rules", len(defaults.Rules))
	}
	for id, rule := range defaults.Rules {
		if rule.Regex == nil {
			continue
		}
		if len(rule.Keywords) == 0 || len(rule.RequiredRules) > 0 {
			t.Errorf("%s has no keyword, or needs another rule", id)
		}
		source := rule.Regex.String()
		if strings.Contains(strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(source, "(?i)"), anyName), "(?i:"+anyName), anyName) {
			t.Errorf("%s has the part that is left out for speed somewhere but at its start", id)
		}
		newSecretRule(rule, nil).likely()
	}
}
