package shell

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// Write puts files below dir, by path, and makes the directories that they need.
func Write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		expect.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
}
