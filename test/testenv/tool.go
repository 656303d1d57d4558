package testenv

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// RequireProgram is Require for a program on the PATH.
func RequireProgram(t testing.TB, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	need(t, err)
}

// RequireTool returns the path of a program that hack/tools.sh installs, or else of one on the PATH.
func RequireTool(t testing.TB, name string) string {
	t.Helper()
	Slow(t, "needs a download of "+name)
	if dir, err := location(); err == nil {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	RequireProgram(t, name)
	return name
}
