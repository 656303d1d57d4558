package agentcontext

import (
	"context"
	"os"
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
	shell.Write(t, dir, content)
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
