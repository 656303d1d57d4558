package cli

import (
	"os/exec"
	"strings"
	"testing"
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
	for _, want := range []string{"rule shop/frozen", "sign-off by lead", "Not judged here: the checks and sign-offs"} {
		if code != exitDenied || !strings.Contains(out, want) {
			t.Errorf("exit %d, want %q in:\n%s", code, want, out)
		}
	}
}

// CEL and gitleaks are large, and check uses neither.
func TestThePluginLinksNoScanner(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../cmd/kubectl-lane").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{"cel-go", "gitleaks"} {
		if strings.Contains(string(out), heavy) {
			t.Errorf("kubectl lane links %s", heavy)
		}
	}
}
