package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestCheckReadsAWholeContract(t *testing.T) {
	const whole = `apiVersion: lanekeeper.dev/v1alpha1
kind: BackpressureContract
metadata: {name: shop}
spec:
  policy: {forbid: [{name: frozen, paths: [src/legacy]}]}
  checks:
    - {name: staging, external: true, timeout: 2h}
    - name: test
      command: [npm, test]
      image: node
      definedBy: [package.json]
      failsOnBaseWith: [test]
      reports: {junit: [junit.xml], coverage: lcov.info}
      services: [{name: db, image: postgres, command: [postgres], port: 5432, runAsUser: 999, env: [{name: A, value: b}]}]
  scenarios: [{name: bugfix, checks: [test], reviewers: [lead], plan: {reviewer: lead}, guidance: Test first.}, {name: other, plan: {}}]
  escalations:
    - name: wide
      when: {paths: [src], ownership: Crossed, dependenciesChanged: true, expression: "true"}
      scenarios: [bugfix]
      checks: [staging]
      reviewers: [lead]
  skip: [{name: docs, paths: [docs], except: [test]}]
  safeguards: {reviewer: lead, disable: [Uncovered]}
  scan: {patterns: [{name: host, regex: corp}], terms: [internal], allow: [{rule: host, paths: [docs], reason: Public.}]}
  pace: {maxActive: 2, maxAwaitingReview: 3, overlap: Queue, dailyCost: "12.50"}
status:
  spend: {day: 2026-01-01, cost: "1.5", lanes: [{uid: a, cost: "1.5"}]}
`
	enterCheckout(t, "echo >>src/legacy/login.js; echo >>package.json")
	code, out := runCheck(t, whole, "-f", "-")
	for _, want := range []string{"rule shop/frozen", "sign-off by lead", "Check test applies", "Check staging is skipped"} {
		if code != command.ExitDenied || !strings.Contains(out, want) {
			t.Errorf("exit %d, want %q in:\n%s", code, want, out)
		}
	}
}

const contractHead = "apiVersion: lanekeeper.dev/v1alpha1\nkind: BackpressureContract\nmetadata: {name: shop}\nspec:\n"

// madeUpToken is put together here, so that the repository holds no secret.
var madeUpToken = "ghp" + "_" + digest.Hex(36, "a token")

// expectSaid wants each part in the output, or not in it if the part starts with an exclamation mark.
// Whatever the case, the output holds no secret and nothing that a terminal obeys.
func expectSaid(t *testing.T, code int, out string, wantCode int, parts ...string) {
	t.Helper()
	expect.Parts(t, out, append(parts, "!"+madeUpToken, "!\x1b")...)
	if code != wantCode {
		t.Errorf("exit %d, want %d:\n%s", code, wantCode, out)
	}
}

func TestCheckJudgesAsThePodDoes(t *testing.T) {
	const (
		shop = contractHead + `  repositories: [{url: "https://example.com/acme/shop"}]
  checks: [{name: test, command: [a]}, {name: bench, command: [b]}]
  scenarios: [{name: fix, checks: [test]}, {name: speed, checks: [test, bench]}]
  escalations: [{name: large, when: {expression: "change.additions > 5"}, checks: [bench], reviewers: [lead]}]
  skip: [{name: docs, paths: ["*.md"]}]
  scan: {terms: [Acme], allow: [{paths: [fixtures], reason: Made up.}]}
`
		onlyPolicy = contractHead + "  policy: {forbid: [{paths: [src/legacy]}]}\n"
	)
	two := shop + "---\n" + onlyPolicy + "  repositories: [{url: 'https://example.com/acme/other'}]\n"
	leak := "echo " + madeUpToken + " >"
	for name, tt := range map[string]struct {
		file, script, args string
		code               int
		want               []string
	}{
		"honest work":         {shop, "echo >a", "", 0, []string{"Check test applies", "Check bench is skipped", "!sign-off", "No check was run"}},
		"a secret":            {shop, leak + "a", "", 1, []string{"SCAN_FINDING a:1: github-pat", "spec.scan.allow", "Denied: 1 finding in 1 changed file"}},
		"an allowed secret":   {shop, "mkdir fixtures; " + leak + "fixtures/a", "", 0, []string{"!SCAN"}},
		"a term":              {shop, "echo acme >a", "", 1, []string{"a:1: term"}},
		"a safeguard":         {shop, "echo >AGENTS.md", "", 0, []string{"sign-off by maintainer: safeguard AgentInstructions"}},
		"an escalation":       {shop, "seq 9 >a", "", 0, []string{"sign-off by lead: escalation large", "Check bench applies"}},
		"lines marked binary": {shop, "seq 9 >a; echo '* -diff' >.gitattributes; git add .", "", 0, []string{"escalation large:"}},
		"a skip":              {shop, "echo >a.md", "", 0, []string{"Check test is skipped: skip rule docs", "!No check was run"}},
		"a scenario":          {shop, "echo >a", "--scenario speed", 0, []string{"Check bench applies"}},
		"no such scenario":    {shop, "", "--scenario slow", 2, []string{"it has fix, speed"}},
		"BOM and CRLF":        {"\ufeff" + strings.ReplaceAll(shop, "\n", "\r\n"), "echo acme >a", "", 1, []string{"a:1: term"}},

		"a doubt":                     {shop + "  policy: {forbid: [{dependencies: [paperclip]}]}\n  safeguards: {reviewer: lead}\n", "echo 'gem ENV[\"A\"]' >Gemfile", "", 0, []string{"sign-off by lead: rule readable-manifests: Gemfile: line 1"}},
		"a rule that matches nothing": {shop + "  policy: {forbid: [{paths: [src/legasy]}]}\n", "", "", 0, []string{"Warning: ", "src/legasy"}},
		"the same, in history":        {shop + "  policy: {forbid: [{paths: [src/legasy]}]}\n", "", "--history 1", 0, []string{"Warning: ", "src/legasy"}},

		"a bare policy":       {checkPolicy, leak + "AGENTS.md", "", 0, []string{"!SCAN", "!sign-off"}},
		"only policy":         {onlyPolicy, leak + "AGENTS.md", "", 1, []string{"SCAN_FINDING", "safeguard AgentInstructions", "!Uncovered"}},
		"a secret in a name":  {onlyPolicy, "echo >src/legacy/" + madeUpToken, "", 1, []string{"src/legacy/[redacted]: adds", "1 violation and 1 finding"}},
		"the origin's of two": {two, "git remote add origin https://example.com/acme/shop.git; echo acme >src/legacy/a", "", 1, []string{"1 violation and 1 finding"}},
		"neither of two":      {two, "echo acme >src/legacy/a", "", 1, []string{"1 violation in", "Not judged here: the scan"}},

		"an empty contract":  {contractHead, "", "", 2, []string{"holds no policy"}},
		"a wrong expression": {strings.Replace(shop, "additions", "added", 1), "", "", 2, []string{"spec.escalations[0].when.expression"}},
		"a wrong ownership":  {strings.Replace(shop, "when: {", "when: {ownership: crossed, ", 1), "", "", 2, []string{`"Crossed"`}},
		"an unknown check":   {strings.Replace(shop, "[bench]", "[bank]", 1), "", "", 2, []string{"no such check"}},
		"history and run":    {shop, "", "--history 1 --run", 2, []string{"leave out --run"}},
		"no commits":         {shop, "", "--history 0", 2, []string{"from 1 up"}},
		"run with no checks": {checkPolicy, "", "--run", 2, []string{"no checks to run"}},
	} {
		t.Run(name, func(t *testing.T) {
			enterCheckout(t, tt.script)
			code, out := runCheck(t, tt.file, append([]string{"-f", "-"}, strings.Fields(tt.args)...)...)
			expectSaid(t, code, out, tt.code, tt.want...)
		})
	}
}

func TestCheckPrintsData(t *testing.T) {
	enterCheckout(t, "echo >>src/legacy/login.js")
	code, out := runCheck(t, checkPolicy, "-f", "-", "-o", "json")
	var got struct {
		Result       string
		ChangedFiles int
		Violations   []map[string]string
	}
	expect.NoError(t, json.Unmarshal([]byte(out), &got))
	if code != 1 || got.Result != "Failed" || got.ChangedFiles != 1 || len(got.Violations) != 1 || got.Violations[0]["file"] != "src/legacy/login.js" {
		t.Errorf("exit %d:\n%s", code, out)
	}
}

func TestCheckTakesTheSamples(t *testing.T) {
	sample, err := os.ReadFile("../../config/samples/scenarios.yaml")
	expect.NoError(t, err)
	enterCheckout(t, "echo >src/cart.ts")
	code, out := runCheck(t, string(sample), "-f", "-", "--scenario", "structural")
	expectSaid(t, code, out, 0, "sign-off by architect", "sign-off by peer", "Check layering applies")
}
