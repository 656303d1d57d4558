// Package shell runs the scripts with which tests build and read git repositories.
package shell

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Run returns what a script prints, less the last newline, and ends the test if a command fails.
// Its git has an author, and none of the developer's configuration or environment.
func Run(t testing.TB, dir, script string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, []string{
		"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
		// These repositories are thrown away, so git need not tidy them after each commit, or wait for the disk.
		"GIT_CONFIG_COUNT=2", "GIT_CONFIG_KEY_0=maintenance.auto", "GIT_CONFIG_VALUE_0=false", "GIT_CONFIG_KEY_1=core.fsync", "GIT_CONFIG_VALUE_1=none",
	}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s\n%v: %s%s", script, err, out, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n")
}
