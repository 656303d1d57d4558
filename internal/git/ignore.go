package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// literal spells a path as an ignore pattern that matches nothing else. A line
// cannot hold a line break, so that becomes a wildcard.
var literal = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?", "\r", "?")

// IgnoreUntracked keeps what is untracked now out of later captures, and out of
// the status of the lent .git.
func (r *Repo) IgnoreUntracked(ctx context.Context) error {
	links, err := r.links()
	if err == nil {
		err = r.eachSubmodule(ctx, links, func(_ Submodule, inner *Repo) error { return inner.IgnoreUntracked(ctx) })
	}
	if err != nil {
		return err
	}
	paths, err := r.fields(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--directory", "--no-empty-directory")
	if err != nil || len(paths) == 0 {
		return err
	}
	var patterns []byte
	for _, path := range paths {
		patterns = append(patterns, "/"+literal.Replace(path)+"\n"...)
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(r.index), "info", "exclude"), patterns, 0o664); err != nil {
		return err
	}

	// Untrusted code has had the lent .git, so no link in it is followed out of the working tree.
	root, err := os.OpenRoot(r.workTree)
	if err != nil {
		return err
	}
	defer root.Close()
	const lent = ".git/info/exclude"
	_ = root.Remove(lent)
	_ = root.WriteFile(lent, patterns, 0o664) // it only affects what the agent is shown
	return nil
}
