// Package directives reads a team's directives and decision records, in the layout
// of the ADLC tools, and answers an agent's questions about them.
//
// All of it only advises, so nothing here fails a lane: what cannot be read is noted.
package directives

import (
	"path"
	"strings"
)

// Source is a tree of files.
type Source interface {
	// Paths lists every regular file, sorted, with / between directories.
	Paths() []string
	// Read returns a file of bounded size.
	Read(path string) ([]byte, error)
}

// Class is a kind of entry.
type Class string

// The classes.
const (
	CDR   Class = "CDR"
	ADR   Class = "ADR"
	PDR   Class = "PDR"
	ChDR  Class = "ChDR"
	Eval  Class = "Eval"
	Skill Class = "Skill"
)

// Directives is all that a run knows of them. It is stored whole in the context
// bundle. Its methods take nil for a project that has none.
type Directives struct {
	// Configured is set if a directives directory was found. Records need none.
	Configured bool `json:"configured,omitempty"`
	// Principles are the titles in the Constitution.
	Principles   []string `json:"principles,omitempty"`
	Constitution string   `json:"constitution,omitempty"`
	// Entries are the modules, skills and records. Their IDs differ in more than letter case.
	Entries []Entry   `json:"entries,omitempty"`
	Blocked []Blocked `json:"blocked,omitempty"`
	// Servers are names only: the rest of .mcp.json may hold credentials.
	Servers []string `json:"servers,omitempty"`
	Radar   string   `json:"radar,omitempty"`
	// Skipped counts the malformed rows of each class's indexes.
	Skipped map[Class]int `json:"skipped,omitempty"`
	// Notes say what was missing or malformed.
	Notes []string `json:"notes,omitempty"`
}

// Entry is a context module, a skill or a record.
type Entry struct {
	ID    string `json:"id"`
	Class Class  `json:"class"`
	Title string `json:"title,omitempty"`
	// Area is a module's type, or a record's sub-system or feature area.
	Area   string `json:"area,omitempty"`
	Status string `json:"status,omitempty"`
	// Detail is the rest of its row in the index, or an external skill's source.
	Detail string `json:"detail,omitempty"`
	Path   string `json:"path,omitempty"`
	// Body is empty if its file was not found or did not fit.
	Body string `json:"body,omitempty"`
}

// Blocked is a skill that the team has ruled out.
type Blocked struct {
	ID     string `json:"id"`
	Reason string `json:"reason,omitempty"`
}

// Draft is a decision that a change adds to or alters in .adlc/drafts.
type Draft struct {
	// ID is its file's name, without the extension.
	ID    string `json:"id"`
	Class Class  `json:"class"`
	Title string `json:"title,omitempty"`
	Path  string `json:"path"`
	// Clarified is set if it was in the base already, and is no longer pending.
	Clarified bool `json:"clarified,omitempty"`
}

// Tool describes an MCP tool.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// tree is a directory of a Source, in which names match in any letter case.
type tree struct {
	source Source
	// files are below the directory, in lower case. spelled has their paths in source.
	files   []string
	spelled map[string]string
}

func subtree(source Source, paths []string, dir string) tree {
	t := tree{source: source, spelled: map[string]string{}}
	prefix := strings.TrimPrefix(dir+"/", "./")
	for _, p := range paths {
		if len(p) > len(prefix) && strings.EqualFold(p[:len(prefix)], prefix) {
			if name := strings.ToLower(p[len(prefix):]); t.spelled[name] == "" {
				t.files, t.spelled[name] = append(t.files, name), p
			}
		}
	}
	return t
}

// find returns the source's path of the first name that is a file. No name leads out of the tree.
func (t tree) find(names ...string) string {
	for _, name := range names {
		if p := t.spelled[strings.ToLower(path.Clean(name))]; p != "" {
			return p
		}
	}
	return ""
}
