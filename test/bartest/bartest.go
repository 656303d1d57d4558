// Package bartest makes a bar.Change in memory, for tests.
package bartest

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// These stand for a file's content.
const (
	Deleted = "\x00deleted"
	Link    = "\x00link"
)

// Files maps paths to their content.
type Files map[string]string

// Change lays some edits over a base.
func Change(base, edits Files) bar.Change {
	tree := Files{}
	maps.Copy(tree, base)
	maps.Copy(tree, edits)
	maps.DeleteFunc(tree, func(_, content string) bool { return content == Deleted })
	c := bar.Change{Base: base, Tree: tree}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		if before, after := base.entry(path), tree.entry(path); before != after {
			c.Files = append(c.Files, git.Change{Path: path, Old: before, New: after})
		}
	}
	return c
}

func (f Files) entry(path string) git.Entry {
	switch content, ok := f[path]; {
	case !ok:
		return git.Entry{}
	case content == Link:
		return git.Entry{Mode: git.ModeSymlink, ID: "link"}
	default:
		return git.Entry{Mode: "100644", ID: digest.Hex(40, content)}
	}
}

// Read is that of bar.Tree.
func (f Files) Read(path string) (string, error) {
	switch content, ok := f[path]; {
	case !ok:
		return "", fs.ErrNotExist
	case content == Link || len(content) > bar.MaxFileSize:
		return "", bar.ErrUnreadable
	default:
		return text.LF(text.Decode([]byte(content))), nil
	}
}

// Each is that of bar.Tree.
func (f Files) Each(visit func(string)) {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		visit(path)
	}
}
