package policy

import "github.com/lanekeeper/lanekeeper/internal/git"

func regular(e git.Entry) bool { return !e.Absent() && !e.Link() }

func kind(e git.Entry) string {
	switch e.Mode {
	case git.ModeSymlink:
		return "symbolic link"
	case git.ModeSubmodule:
		return "submodule"
	}
	return "file"
}

// action says what was done, as in "deletes a file".
func action(c git.Change) string {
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
func writes(c git.Change) bool {
	return !c.New.Absent() && (c.Old.ID != c.New.ID || kind(c.Old) != kind(c.New))
}

// redirects reports whether the change alters where the paths below it lead.
func redirects(c git.Change) bool {
	return c.Old.Absent() || c.Old.Link() || c.New.Link()
}
