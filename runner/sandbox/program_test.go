package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAProgramIsFoundByTheCommandsOwnPath(t *testing.T) {
	dir := t.TempDir()
	tool := filepath.Join(dir, "bin", "tool")
	expect.NoError(t, errors.Join(os.Mkdir(filepath.Dir(tool), 0o755), os.WriteFile(tool, nil, 0o755)))
	for want, specs := range map[string][]Spec{
		tool: {{Args: []string{"tool"}, Env: []string{"PATH=/none", "PATH=/none:bin"}}, {Args: []string{"./bin/tool"}}},
		"":   {{Args: []string{"tool"}}, {Args: []string{"sh"}, Env: []string{"PATH=bin"}}},
	} {
		for _, spec := range specs {
			spec.Dir = dir
			if got, err := lookPath(spec); got != want || (err == nil) != (want != "") {
				t.Errorf("%v: got %q and %v, want %q", spec, got, err, want)
			}
		}
	}
}
