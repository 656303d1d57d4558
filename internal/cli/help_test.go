package cli

import (
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"
)

func TestHelp(t *testing.T) {
	for line, want := range map[string]string{
		"--help":                        "Decide:\n  attest ",
		"__complete init --model-api R": "Responses",
		"run --help":                    "--dry-run",
		"memory list --help":            "--output",
		"__complete run --n":            "--namespace",
	} {
		streams, _, out, _ := genericiooptions.NewTestIOStreams()
		code := Run(t.Context(), strings.Fields(line), streams)
		got := out.String()
		if code != 0 || !strings.Contains(got, want) || strings.Contains(got, "--tls-server-name") || strings.Contains(got, "kubectl options") != strings.HasSuffix(line, "--help") {
			t.Errorf("%s: got %d, want %q and only a pointer to kubectl's flags:\n%s", line, code, want, got)
		}
	}
}

func TestEachFileOfDetailsIsInItsCommandsHelp(t *testing.T) {
	files, err := details.ReadDir("help")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		want, _ := details.ReadFile("help/" + file.Name())
		command := strings.TrimPrefix(strings.TrimSuffix(file.Name(), ".txt"), "kubectl-lane")
		streams, _, out, _ := genericiooptions.NewTestIOStreams()
		Run(t.Context(), strings.Fields(strings.ReplaceAll(command, "-", " ")+" --help"), streams)
		if !strings.Contains(out.String(), string(want)) {
			t.Errorf("the help lacks %s:\n%s", file.Name(), out)
		}
	}
}
