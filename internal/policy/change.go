package policy

const (
	modeSymlink   = "120000"
	modeSubmodule = "160000"
)

// Change is one path in the base and in the new tree. A rename is a deletion
// and an addition. If Old equals New, the path is only context: see Judge.
type Change struct {
	Path     string
	Old, New Entry
}

// Entry is what a git tree holds at a path. It is zero where there is nothing.
type Entry struct {
	// Mode is 100644, 100755, 120000 or 160000.
	Mode string
	ID   string
}

func (e Entry) absent() bool  { return e == Entry{} }
func (e Entry) link() bool    { return e.Mode == modeSymlink || e.Mode == modeSubmodule }
func (e Entry) regular() bool { return !e.absent() && !e.link() }

func (e Entry) kind() string {
	switch e.Mode {
	case modeSymlink:
		return "symbolic link"
	case modeSubmodule:
		return "submodule"
	}
	return "file"
}

// action says what was done, as in "deletes a file".
func (c Change) action() string {
	switch {
	case c.Old.absent():
		return "adds a " + c.New.kind()
	case c.New.absent():
		return "deletes a " + c.Old.kind()
	case c.Old.kind() != c.New.kind():
		return "replaces a " + c.Old.kind() + " with a " + c.New.kind()
	case c.Old.ID == c.New.ID:
		return "changes the mode of a file"
	}
	return "changes a " + c.New.kind()
}

// writes reports whether the path gets content that it did not have.
func (c Change) writes() bool {
	return !c.New.absent() && (c.Old.ID != c.New.ID || c.Old.kind() != c.New.kind())
}

// redirects reports whether the change alters where the paths below it lead.
func (c Change) redirects() bool {
	return c.Old.absent() || c.Old.link() || c.New.link()
}
