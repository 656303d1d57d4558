package agentcontext

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

type files map[string]string

// commit makes a repository of the files, and then runs a script in it.
func commit(t *testing.T, content files, script string) (*git.Repo, string) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for name, data := range content {
		expect.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o644))
	}
	shell.Run(t, dir, `git init -q
git add .; git commit -q --allow-empty -m base
`+script)
	repo, head, err := git.Head(t.Context(), dir)
	expect.NoError(t, err)
	return repo, head
}

func input(t *testing.T, content files, scope ...string) Input {
	t.Helper()
	repo, head := commit(t, content, "")
	source, err := OpenSource(context.WithoutCancel(t.Context()), repo, head, "") // it is closed after the test's context ends
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, source.Close()) })
	return Input{Base: head, Repo: source, Task: protocol.ContextTask{Scope: scope, PromptBytes: 32 << 10, SystemMap: protocol.DefaultSystemMap}}
}

// wantParts checks that s has each of the parts, and lacks those that start with "!".
func wantParts(t *testing.T, s string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, lacks := strings.CutPrefix(part, "!"); strings.Contains(s, part) == lacks {
			t.Errorf("has %q: got %t in\n%s", part, lacks, s)
		}
	}
}
