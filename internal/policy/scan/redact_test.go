package scan

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestRedact(t *testing.T) {
	s := expect.Must(New(protocol.Scan{Patterns: contract.Patterns, Terms: contract.Terms, Allow: []protocol.ScanAllowance{{Rule: "github-pat"}}}))
	const query = `"SELECT * FROM users WHERE id = " + id`
	header := privateKey("a")[:32]
	for text, want := range map[string]string{
		"":                                "",
		query + "\xff":                    query + "\xff",
		"a " + token + " b " + token:      "a # b #",
		"password=" + password + "\r\nok": "password=#\r\nok",
		"for Acme in INT-1234\n":          "for # in #\n",
		privateKey("a") + "ok":            strings.Repeat("#\n", 28) + "ok",
		privateKey("a")[:162] + "… more":  header + "#\n#\n… more",
		"\x1b[31mpassword\x1b[0m=\x1b[1m" + password + "\x1b[0m": "\x1b[31mpassword\x1b[0m=\x1b[1m#\x1b[0m",
		utf16(unicode.BigEndian, unicode.IgnoreBOM, token):       "\x00#",
	} {
		if got := strings.ReplaceAll(string(expect.Must(s.Redact([]byte(text)))), Mark, "#"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestAStreamIsRedactedHoweverItIsCut(t *testing.T) {
	s := expect.Must(New(contract))
	long := strings.Repeat("x ", maxPending/2-reach/2-10) + token + strings.Repeat(" y", maxPending/2)
	stream := "a " + token + "\npassword =\n  " + password + "\n" + privateKey("a") + "between\n" + long + "\n山田太郎"
	secrets := append([]string{token[:12], token[30:], password, "山田"}, strings.Split(privateKey("a"), "\n")[1:27]...)
	for _, size := range []int{1, 7, 100, 4096, len(stream)} {
		var out strings.Builder
		w := s.NewWriter(&out)
		for piece := range slices.Chunk([]byte(stream), size) {
			expect.Must(w.Write(piece))
			if len(w.buffer) > maxPending+2*reach {
				t.Fatalf("in pieces of %d, it holds %d bytes", size, len(w.buffer))
			}
		}
		if !strings.HasSuffix(out.String(), " y\n") {
			t.Errorf("in pieces of %d, a complete line was held back", size)
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		got := out.String()
		for _, secret := range secrets {
			if strings.Contains(got, secret) {
				t.Errorf("in pieces of %d, %s got through", size, secret)
			}
		}
		for _, kept := range []string{"\n", "between", "x ", " y"} {
			if strings.Count(got, kept) != strings.Count(stream, kept) {
				t.Errorf("in pieces of %d, %q was lost or repeated", size, kept)
			}
		}
	}
}

func TestAccount(t *testing.T) {
	s := expect.Must(New(protocol.Scan{}))
	encoded := expect.Must(expect.Must(s.NewAccount(t.Context(), "Done.\nI used "+token+" at Acme.\n", " \n")).Encode())
	account := expect.Must(DecodeAccount(encoded))
	if diff := cmp.Diff([]string{"Done.\nI used [redacted] at Acme.\n", ""}, []string{account.Report.Text, account.Message.Text}); diff != "" {
		t.Error(diff)
	}
	if bytes.Contains(encoded, []byte(token)) {
		t.Errorf("the secret is stored in %s", encoded)
	}

	allowing := protocol.Scan{Allow: []protocol.ScanAllowance{{Fingerprint: account.Report.Findings[0].Fingerprint}}}
	for _, tc := range []struct {
		today protocol.Scan
		want  string
	}{
		{protocol.Scan{}, "github-pat:2"},
		{contract, "github-pat:2 term:2"},
		{allowing, ""},
		{protocol.Scan{Allow: []protocol.ScanAllowance{{Paths: []shared.Glob{"**"}}}}, "github-pat:2"},
	} {
		if got := places(expect.Must(expect.Must(New(tc.today)).Recheck(t.Context(), account.Report))); got != tc.want {
			t.Errorf("under %+v: got %q, want %q", tc.today, got, tc.want)
		}
	}

	allowed := expect.Must(expect.Must(New(allowing)).NewAccount(t.Context(), "", token)).Message
	if got := places(expect.Must(s.Recheck(t.Context(), allowed))); allowed.Text != token || got != "github-pat:1" {
		t.Errorf("what was allowed must stay, and be found once it no longer is: got %q and %q", allowed.Text, got)
	}
	if _, err := DecodeAccount([]byte(`{"version":2}`)); err == nil {
		t.Error("a later version was read")
	}
}

func TestDecode(t *testing.T) {
	for _, saved := range []string{"直す\nok", text.BOM + "直す\r\nok", utf16(unicode.BigEndian, unicode.UseBOM, "直す\r\nok"), "直す\no\x00k"} {
		if got := Decode([]byte(saved)); got != "直す\nok" {
			t.Errorf("%q became %q", saved, got)
		}
	}
}

func BenchmarkWriter(b *testing.B) {
	s := expect.Must(New(protocol.Scan{Terms: contract.Terms}))
	expect.Must(loadSecretRules())
	for name, line := range map[string]string{
		"plain":    "ok  \tinternal/orders\t0.%06ds passed without any trouble\n",
		"keywords": "GET /api/v1/orders/%d: auth token accepted for this key\n",
	} {
		var log []byte
		for i := 0; len(log) < 1<<20; i++ {
			log = fmt.Appendf(log, line, i)
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(log)))
			for w := s.NewWriter(io.Discard); b.Loop(); {
				expect.Must(w.Write(log))
			}
		})
	}
}
