// Package diffview turns a revision's patch into what a reviewer reads.
//
// People sign off on what it gives them, so it drops nothing without saying so,
// and leaves no character invisible. It does no I/O.
package diffview

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// MaxPatch is the size of the largest patch that is shown, in bytes.
const MaxPatch = 32 << 20

// Change is what a patch does to one file.
type Change struct {
	// Old is zero for a file that is created, and New for one that is deleted.
	Old, New Entry
	Hunks    []*gitdiff.TextFragment
	// Blob is set for a binary change, and identifies the new content.
	Blob string
	// Size is that of binary content. It is 0 if the patch does not tell.
	Size int64
	// Caveat says why this is not the comparison that was asked for.
	Caveat string
}

// Entry is one side of a change.
type Entry struct {
	Path string
	// Mode is git's. It is 0 for a file that is only renamed, since the patch then names none.
	Mode fs.FileMode
}

const (
	fileStart   = "diff --git "
	binaryStart = "\nGIT binary patch\n"
)

// Parse reads the output of git diff-tree -p --binary. It fails rather than leave a part out.
func Parse(patch []byte) ([]Change, error) {
	if len(patch) == 0 {
		return nil, nil
	}
	// No file can forge these markers: git prefixes each line of content, and quotes a line break in a name.
	sections := strings.Split("\n"+strings.TrimSuffix(string(patch), "\n"), "\n"+fileStart)
	if sections[0] != "" {
		return nil, fmt.Errorf("the patch does not start with %q", fileStart)
	}
	changes := make([]Change, 0, len(sections)-1)
	for _, section := range sections[1:] {
		change, err := parseFile(fileStart + section)
		if err != nil {
			header, _, _ := strings.Cut(section, "\n")
			return nil, fmt.Errorf("the patch cannot be read at %s: %w", text.Line(header, 200), err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func parseFile(section string) (Change, error) {
	// The parser would inflate binary content, which can be a thousand times the patch.
	section, payload, binary := strings.Cut(section, binaryStart)
	files, _, err := gitdiff.Parse(strings.NewReader(section + "\n"))
	if err != nil {
		return Change{}, err
	}
	if len(files) != 1 || files[0].IsBinary || files[0].IsCopy || !accountsFor(files[0].TextFragments, section) {
		return Change{}, errors.New("it is not one file as git writes it")
	}
	f := files[0]
	change := Change{Hunks: f.TextFragments}
	if !f.IsNew {
		change.Old = Entry{Path: f.OldName, Mode: f.OldMode}
	}
	if !f.IsDelete {
		change.New = Entry{Path: f.NewName, Mode: cmp.Or(f.NewMode, f.OldMode)}
	}
	if binary {
		change.Blob = f.NewOIDPrefix // in full for a binary file
		first, _, _ := strings.Cut(payload, "\n")
		change.Size, _ = strconv.ParseInt(strings.TrimPrefix(first, "literal "), 10, 64) // a delta does not tell
	}
	return change, nil
}

// accountsFor reports whether the hunks hold every line from the first of them on. The parser skips what it does not know.
func accountsFor(hunks []*gitdiff.TextFragment, section string) bool {
	_, body, _ := strings.Cut(section, "\n@@ ")
	lines := 0
	for _, h := range hunks {
		lines += 1 + len(h.Lines)
	}
	return body == "" || lines == 1+strings.Count(body, "\n")-strings.Count(body, "\n\\ ")
}

// Path is the file's name after the change, or before if it is deleted.
func (c Change) Path() string { return cmp.Or(c.New.Path, c.Old.Path) }
