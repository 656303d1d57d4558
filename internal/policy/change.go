package policy

import "github.com/lanekeeper/lanekeeper/internal/git"

// Change is one path in the base and in the new tree. A rename is a deletion
// and an addition. If Old equals New, the path is only context: see Judge.
type Change = git.Change

// Entry is what a git tree holds at a path.
type Entry = git.Entry

func regular(e Entry) bool { return !e.Absent() && !e.Link() }

func kind(e Entry) string {
	switch e.Mode {
	case git.ModeSymlink:
		return "symbolic link"
	case git.ModeSubmodule:
		return "submodule"
	}
	return "file"
}

// action says what was done, as in "deletes a file".
func action(c Change) string {
	switch {
	case c.Old.Absent():
		return "adds a " + kind(c.New)
	case c.New.Absent():
		return "deletes a " + kind(c.Old)
	case kind(c.Old) != kind(c.New):
		return "replaces a " + kind(c.Old) + " with a " + kind(c.New)
	case c.Old.ID == c.New.ID:
		return "changes the mode of a file"
	}
	return "changes a " + kind(c.New)
}

// writes reports whether the path gets content that it did not have.
func writes(c Change) bool {
	return !c.New.Absent() && (c.Old.ID != c.New.ID || kind(c.Old) != kind(c.New))
}

// redirects reports whether the change alters where the paths below it lead.
func redirects(c Change) bool {
	return c.Old.Absent() || c.Old.Link() || c.New.Link()
}
