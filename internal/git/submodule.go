package git

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

// Submodule is a tree's link to a commit of another repository.
type Submodule struct {
	Path, Commit string
	// URL is what .gitmodules says, made absolute. It is only for comparing: the repository chose it.
	URL string
}

// Submodules lists those of a tree, whose repository is at origin.
func (r *Repo) Submodules(ctx context.Context, tree, origin string) (found []Submodule, err error) {
	if err := r.EachFile(ctx, tree, func(f File) {
		if f.Mode == ModeSubmodule {
			found = append(found, Submodule{Path: f.Path, Commit: f.ID})
		}
	}); err != nil || len(found) == 0 {
		return nil, err
	}
	// A file that is absent or malformed declares none.
	settings, _ := r.fields(ctx, "config", "-z", "--no-includes", "--blob", tree+":.gitmodules", "--get-regexp", `^submodule\..*\.(path|url)$`)
	names, urls := map[string]string{}, map[string]string{}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "\n")
		if name, isPath := strings.CutSuffix(key, ".path"); isPath {
			names[path.Clean(value)] = name
		} else {
			urls[strings.TrimSuffix(key, ".url")] = value
		}
	}
	for i, s := range found {
		found[i].URL = absolute(urls[names[s.Path]], origin)
	}
	return found, nil
}

func absolute(address, origin string) string {
	u, err := url.Parse(giturl.URL(origin))
	if err != nil || !strings.HasPrefix(address, "./") && !strings.HasPrefix(address, "../") {
		return address
	}
	u.Path = path.Join(u.Path, address)
	return u.String()
}

// KeepSubmodule notes, beside the objects, that they hold a submodule's commit. Only such a commit is checked out.
func (r *Repo) KeepSubmodule(commit string) error {
	if !commitID.MatchString(commit) {
		return fmt.Errorf("%q is not a commit", commit)
	}
	if err := os.MkdirAll(r.submoduleNote(""), 0o775); err != nil {
		return err
	}
	return os.WriteFile(r.submoduleNote(commit), nil, 0o664)
}

func (r *Repo) submoduleNote(commit string) string {
	return filepath.Join(r.objects, "info", "submodules", commit)
}

// hasSubmodule reports whether a commit was kept or, given "", whether any was.
func (r *Repo) hasSubmodule(commit string) bool {
	return exists(r.submoduleNote(commit))
}

// MovedSubmodules returns the kept commits that tree links to, at any depth, and base does not.
func (r *Repo) MovedSubmodules(ctx context.Context, base, tree string) ([]string, error) {
	before, errBefore := r.keptSubmodules(ctx, base, 0)
	after, errAfter := r.keptSubmodules(ctx, tree, 0)
	return slices.DeleteFunc(after, func(id string) bool { return slices.Contains(before, id) }), errors.Join(errBefore, errAfter)
}

func (r *Repo) keptSubmodules(ctx context.Context, tree string, level int) (commits []string, err error) {
	if level > MaxNesting {
		return nil, nil
	}
	found, err := r.Submodules(ctx, tree, "")
	for _, s := range found {
		if err == nil && r.hasSubmodule(s.Commit) {
			var nested []string
			nested, err = r.keptSubmodules(ctx, s.Commit, level+1)
			commits = append(append(commits, s.Commit), nested...)
		}
	}
	return commits, err
}
