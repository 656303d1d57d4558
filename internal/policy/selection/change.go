package selection

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxWhy      = 512
	maxFileText = 120
)

// What happened to a file. A rename is a deletion and an addition.
const (
	Added    = "added"
	Modified = "modified"
	Deleted  = "deleted"
)

// Change holds the facts about a diff. Each fact that is a string is empty, or a
// clause that names a file, such as "CODEOWNERS is deleted".
type Change struct {
	Files        []File
	Ownership    Ownership
	Dependencies Dependencies
}

// File is one changed path. The tags name what an expression sees of it.
type File struct {
	Path      string `cel:"path"`
	Status    string `cel:"status"`
	Additions int    `cel:"additions"`
	Deletions int    `cel:"deletions"`
	// Link is set if either side is a symbolic link or a submodule.
	Link bool `cel:"link"`
}

// Ownership is how a change meets CODEOWNERS.
type Ownership struct {
	// Owners holds, for each changed path that has any, its owners at the base.
	Owners map[string][]string
	// Blanket are the owners that only come from a section which gives all those paths
	// the same. They approve besides the others, so sharing them joins no two teams.
	Blanket []string
	// Unreadable says why Owners is not known.
	Unreadable string
	// Changed says how the change alters who owns what.
	Changed string
}

// Dependencies is what a change does to the packages in use.
type Dependencies struct {
	// Changed says which manifest or lockfile may now lead to other code.
	Changed string
	// Added and Removed name the packages that some manifest gains and loses.
	Added, Removed []string
	// Unreadable says why Added and Removed are not complete.
	Unreadable string
}

func those(files []File, holds func(File) bool) []File {
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !holds(f) })
}

// example names the first of some files, and counts the rest.
func example(files []File) string {
	switch len(files) {
	case 0:
		return "no file"
	case 1:
		return show(files[0].Path)
	}
	return show(files[0].Path) + " and " + text.Count(len(files)-1, "more file")
}

func show(path string) string { return text.Name(path, maxFileText) }
