package policy

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// definition is a value that a change gives to a variable.
type definition struct{ file, name, value string }

// judgeVariables finds the new values of variables that a package's name is
// made of in another file, as when a module inherits a property from its parent.
func (j *manifestJudge) judgeVariables(tree []git.Change) {
	files := map[dependencies.Ecosystem][]git.Change{}
	for _, c := range tree {
		if e := dependencies.EcosystemOf(c.Path); j.packages.guarded[e] && dependencies.SharesVariables(c.Path) && !c.New.Absent() {
			files[e] = append(files[e], c)
		}
	}
	for _, files := range files {
		gained := j.gained(files)
		if len(gained) == 0 {
			continue
		}
		readers := j.readers(files)
		for _, d := range gained {
			// A file that can tell all of its own names has been judged by them.
			if at := slices.IndexFunc(readers[d.name], func(r variableReader) bool { return r.file != d.file || r.doubtful }); at >= 0 {
				j.doubts = append(j.doubts, doubt(d.file, fmt.Sprintf("sets %s to %s, and a package name in %s is made of it",
					displayFile(d.name), displayFile(d.value), displayFile(readers[d.name][at].file))))
			}
		}
	}
}

func (j *manifestJudge) gained(files []git.Change) (gained []definition) {
	for _, c := range files {
		if !writes(c) {
			continue
		}
		had := map[definition]bool{}
		for name, values := range j.load(c.Path, c.Old).parse(dependencies.Read).Defines {
			for _, value := range values {
				had[definition{c.Path, name, value}] = true
			}
		}
		now := j.load(c.Path, c.New).parse(dependencies.Read)
		if now.Err != nil && !dependencies.Recognized(c.Path) {
			gained = append(gained, definition{c.Path, anyVariable, "unknown"})
		}
		for name, values := range now.Defines {
			for _, value := range values {
				if d := (definition{c.Path, name, value}); !had[d] {
					gained = append(gained, d)
				}
			}
		}
	}
	return gained
}

// anyVariable is what a file of settings that cannot be read may define.
const anyVariable = "*"

type variableReader struct {
	file     string
	doubtful bool
}

// readers returns, for each variable, up to two files whose package names are made of it, directly or through others.
func (j *manifestJudge) readers(files []git.Change) map[string][]variableReader {
	type use struct {
		name string
		by   variableReader
	}
	var uses []use
	values := map[string][]string{}
	for _, c := range files {
		found := j.load(c.Path, c.New).parse(dependencies.Read)
		for name, defined := range found.Defines {
			values[name] = append(values[name], defined...)
		}
		by := variableReader{c.Path, len(found.Doubts) > 0}
		for _, name := range slices.Sorted(maps.Keys(found.Reads)) {
			if uses = append(uses, use{name, by}); by.doubtful {
				uses = append(uses, use{anyVariable, by})
			}
		}
	}
	readers := map[string][]variableReader{}
	for ; len(uses) > 0; uses = uses[1:] {
		u := uses[0]
		if len(readers[u.name]) == 2 || slices.Contains(readers[u.name], u.by) {
			continue
		}
		readers[u.name] = append(readers[u.name], u.by)
		for _, value := range values[u.name] {
			for _, name := range dependencies.VariablesIn(value) {
				uses = append(uses, use{name, u.by})
			}
		}
	}
	return readers
}
