package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// RequireProgram is Require for a program on the PATH.
func RequireProgram(t testing.TB, name string) {
	t.Helper()
	switch _, err := exec.LookPath(name); {
	case err == nil:
	case os.Getenv(requiredVariable) != "":
		t.Fatal(err)
	default:
		t.Skip(err)
	}
}
