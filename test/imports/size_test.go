package imports

import (
	"os/exec"
	"strings"
	"testing"
)

func TestWhatRunsInPodsAndOnLaptopsStaysSmall(t *testing.T) {
	for program, heavy := range map[string][]string{
		"lanekeeper-sandbox": {"k8s.io/", "gitleaks", "cel-go", "cel.dev/", "aws-sdk"},
		"lanekeeper-runner":  {"k8s.io/", "aws-sdk"},
		"kubectl-lane":       {"aws-sdk"},
	} {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+"cmd/"+program).Output()
		if err != nil || !strings.Contains(string(out), module+"internal/protocol") {
			t.Fatalf("listing the imports of %s: %v\n%s", program, err, out)
		}
		for imported := range strings.FieldsSeq(string(out)) {
			for _, name := range heavy {
				if strings.Contains(imported, name) {
					t.Errorf("%s imports %s", program, imported)
				}
			}
		}
	}
}
