package cli

import (
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
)

func TestARecordsLogSaysIfItIsOutOfDate(t *testing.T) {
	r := &audit.Record{Source: audit.Source{Revision: "r2"}, Artifacts: []v1alpha1.Artifact{{Name: "diff"}}}
	for _, spec := range []v1alpha1.EvidenceSpec{
		{Check: "test", Revision: "r1", Result: "Failed", Log: &v1alpha1.Artifact{Name: "test-1"}},
		{Check: "lint", Revision: "r1", Result: "Passed", Log: &v1alpha1.Artifact{Name: "lint-1"}},
		{Check: "test", Revision: "r2", Result: "Passed", Log: &v1alpha1.Artifact{Name: "test-2"}},
		{Check: "slow", Revision: "r2", Result: "Failed", Log: &v1alpha1.Artifact{Name: "slow-2"}},
		{Check: "slow", Revision: "r2", Result: "Bypassed"},
	} {
		r.Evidence = append(r.Evidence, audit.Evidence{Spec: spec})
	}
	for name, want := range map[string]string{
		"test": "test-2",
		"lint": "lint-1 This is the log of an earlier result: Passed, at revision r1.",
		"slow": "slow-2 This is the log of an earlier result: Failed, at revision r2.",
		"diff": "diff",
		"tset": `the record has no log or artifact "tset"; checks with a log: lint, test, slow; artifacts: diff`,
	} {
		log, remark, err := citedLog(r, name)
		got := strings.TrimSpace(log.Name + " " + remark)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("--log %s: got %q, want %q", name, got, want)
		}
	}
}

func TestAuditTakesNoEmptyFlagForItsDefault(t *testing.T) {
	for flag, command := range map[string]string{
		"--commit": "verify record.json --key=keys.pem", "--dir": "verify record.json --key=keys.pem", "--record": "fix", "--log": "fix",
	} {
		streams, _, _, errOut := genericiooptions.NewTestIOStreams()
		code := Run(t.Context(), strings.Fields("audit "+command+" "+flag+"="), streams)
		if code != 2 || !strings.Contains(errOut.String(), flag+" is empty") {
			t.Errorf("an empty %s: got exit status %d and %q", flag, code, errOut)
		}
	}
}
