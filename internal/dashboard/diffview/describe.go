package diffview

import (
	"fmt"
	"html/template"
	"io/fs"
	"path"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The modes that git knows.
const (
	modeRegular    fs.FileMode = 0o100644
	modeExecutable fs.FileMode = 0o100755
	modeSymlink    fs.FileMode = 0o120000
	modeSubmodule  fs.FileMode = 0o160000
)

var modeNames = map[fs.FileMode]string{
	modeRegular: "regular file", modeExecutable: "executable", modeSymlink: "symbolic link", modeSubmodule: "submodule",
}

// Summary is all about a file but its lines.
type Summary struct {
	// Number counts the files from 1, and Page is the one that this file starts on.
	Number, Page int
	// Dir ends in a slash, or is empty. With Name it makes the path.
	Dir, Name template.HTML
	// From is set for a file that was renamed.
	From template.HTML
	// Status is added, deleted, renamed or modified.
	Status         string
	Added, Deleted int64
	// Facts are about its mode. Warnings are about what a reader could miss.
	Facts, Warnings []string
	// Note is shown above its lines, or in their place.
	Note string
}

// Hazards counts what a reviewer should know of before reading.
type Hazards struct {
	// Binary counts files. Cut and Marked count lines that are added or deleted, and Marked names too.
	Binary, Cut, Marked int
}

func describe(c Change) (Summary, Hazards) {
	dir, name := path.Split(c.Path())
	s := Summary{Dir: Visible(dir), Name: Visible(name), Status: "modified", Facts: modeFacts(c), Note: c.Caveat}
	switch {
	case c.Old.Path == "":
		s.Status = "added"
	case c.New.Path == "":
		s.Status = "deleted"
	case c.Old.Path != c.New.Path:
		s.Status, s.From = "renamed", Visible(c.Old.Path)
	}
	var h Hazards
	if hasMarks(c.Old.Path) || hasMarks(c.New.Path) {
		h.Marked++
	}
	for _, hunk := range c.Hunks {
		s.Added, s.Deleted = s.Added+hunk.LinesAdded, s.Deleted+hunk.LinesDeleted
		for _, raw := range hunk.Lines {
			l := lineOf(raw.Line)
			if raw.Op != gitdiff.OpContext && l.cut > 0 {
				h.Cut++
			}
			if raw.Op != gitdiff.OpContext && hasMarks(l.code) {
				h.Marked++
			}
		}
	}
	if h.Marked > 0 {
		s.Warnings = append(s.Warnings, "invisible characters")
	}
	if h.Cut > 0 {
		s.Warnings = append(s.Warnings, text.Count(h.Cut, "line")+" cut")
	}
	switch {
	case c.Blob != "":
		h.Binary, s.Warnings, s.Note = 1, append(s.Warnings, "binary"), binaryNote(c)
	case len(c.Hunks) > 0:
	case c.Old.Path == "" || c.New.Path == "":
		s.Note = "The file is empty."
	default:
		s.Note = "Its content is unchanged."
	}
	return s, h
}

func binaryNote(c Change) string {
	switch {
	case c.Caveat != "":
		return "A binary file, which is not shown. " + c.Caveat
	case c.Size > 0:
		return fmt.Sprintf("Its content, now %s, is not shown: git takes the file for binary, before or after the change.", text.Count(int(c.Size), "byte"))
	}
	return "Its content is not shown: git takes the file for binary, before or after the change."
}

func modeFacts(c Change) []string {
	before, after := c.Old.Mode, c.New.Mode
	if before != 0 && after != 0 && before != after {
		return []string{modeName(before) + " → " + modeName(after)}
	}
	if mode := max(before, after); mode != 0 && mode != modeRegular {
		return []string{modeName(mode)}
	}
	return nil
}

func modeName(mode fs.FileMode) string {
	if name, ok := modeNames[mode]; ok {
		return name
	}
	return fmt.Sprintf("mode %o", uint32(mode))
}
