package git

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// MaxNesting bounds how deep new repositories lie in each other. Each level costs a walk of the working tree.
const MaxNesting = 8

// untracked lists the files that are neither in the index nor ignored, and the new
// submodules. A repository that .gitmodules does not list is an ordinary directory:
// as a submodule, nobody could fetch it.
func (r *Repo) untracked(ctx context.Context) ([]string, error) {
	var (
		submodules   map[string]bool
		opened       = map[string]bool{}
		placeholders []string
	)
	for level := 0; ; level++ {
		listed, err := r.fields(ctx, "ls-files", "-z", "--others", "--exclude-standard")
		if err != nil {
			return nil, err
		}
		var paths, closed []string
		for _, name := range listed {
			name, isRepository := strings.CutSuffix(name, "/")
			if isRepository && submodules == nil {
				submodules = r.declaredSubmodules(ctx)
			}
			switch {
			case !isRepository || submodules[name]:
				paths = append(paths, name)
			case !opened[name]: // one that stays closed has a name that git refuses, such as GIT~1
				opened[name], closed = true, append(closed, name)
			}
		}
		if len(closed) == 0 {
			return paths, r.feed(ctx, placeholders, "update-index", "--force-remove")
		}
		if level == MaxNesting {
			return nil, fmt.Errorf("%q lies in %d other new git repositories, which is the limit: delete their .git directories", closed[0], MaxNesting)
		}
		added, err := r.openDirectories(ctx, closed)
		if err != nil {
			return nil, err
		}
		placeholders = append(placeholders, added...)
	}
}

// openDirectories puts a placeholder below each directory in the index. Git walks
// a directory that it tracks something in, and then does not look at its .git.
func (r *Repo) openDirectories(ctx context.Context, dirs []string) (placeholders []string, err error) {
	empty, err := r.output(ctx, "hash-object", "--stdin")
	if err != nil {
		return nil, err
	}
	name := rand.Text() // a real file of this name would be hidden
	var entries strings.Builder
	for _, dir := range dirs {
		placeholders = append(placeholders, dir+"/"+name)
		fmt.Fprintf(&entries, "100644 %s\t%s/%s\x00", empty, dir, name)
	}
	return placeholders, r.run(ctx, strings.NewReader(entries.String()), nil, "update-index", "-z", "--index-info")
}

// declaredSubmodules reads the paths in the working tree's .gitmodules. One that
// is malformed, or is not a regular file, declares none.
func (r *Repo) declaredSubmodules(ctx context.Context) map[string]bool {
	declared := map[string]bool{}
	file := filepath.Join(r.workTree, ".gitmodules")
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > MaxFileSize {
		return declared
	}
	settings, _ := r.fields(ctx, "config", "-z", "--no-includes", "--file", file, "--get-regexp", `^submodule\..*\.path$`)
	for _, setting := range settings {
		_, value, _ := strings.Cut(setting, "\n")
		declared[path.Clean(value)] = true
	}
	return declared
}
