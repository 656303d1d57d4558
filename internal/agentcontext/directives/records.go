package directives

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// memoryDirs are in order of preference.
	memoryDirs = []string{"docs/adlc/memory", ".adlc/memory"}
	rowID      = regexp.MustCompile(`^\pL[\pL\pN]*[-_]\S+$`)
	numberedID = regexp.MustCompile(`^(\pL+-\d+)(?:[-_ ]|$)`)
)

func (l *loader) records(repo Source, paths, scope []string) {
	for i, root := range recordRoots(paths, scope) {
		// Every project has its own ADR-001.
		qualifier := ""
		if i > 0 {
			qualifier = root + ":"
		}
		var trees []tree
		for _, dir := range memoryDirs {
			trees = append(trees, subtree(repo, paths, path.Join(root, dir)))
		}
		for _, k := range kinds {
			for _, t := range trees {
				if k.class == CDR || l.recordClass(t, k, qualifier) {
					break
				}
			}
		}
	}
}

// recordRoots returns, for each pattern of scope, the nearest directory at or above
// it that has records. The search ends at a workspace's root, which has .gitmodules.
func recordRoots(paths, scope []string) []string {
	hasRecords, isWorkspace := map[string]bool{}, map[string]bool{".": true}
	for _, p := range paths {
		if path.Base(p) == ".gitmodules" {
			isWorkspace[path.Dir(p)] = true
		}
		for _, dir := range memoryDirs {
			if root, _, ok := strings.Cut("/"+strings.ToLower(p), "/"+dir+"/"); ok {
				depth := strings.Count(root, "/")
				hasRecords[path.Join(".", path.Join(strings.Split(p, "/")[:depth]...))] = true
			}
		}
	}
	if len(scope) == 0 {
		scope = []string{"**"}
	}
	var roots []string
	for _, pattern := range scope {
		// A segment with a wildcard names no directory, so the search passes over it.
		dir := path.Clean(strings.TrimLeft(pattern, "/"))
		for !hasRecords[dir] && !isWorkspace[dir] {
			dir = path.Dir(dir)
		}
		if hasRecords[dir] {
			roots = append(roots, dir)
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// recordClass reports whether t has an index or records of the class.
func (l *loader) recordClass(t tree, k kind, qualifier string) bool {
	var files []string
	byID := map[string]string{}
	for _, file := range t.files {
		if name := path.Base(file); strings.HasPrefix(name, fold(k.prefix)+"-") && path.Ext(name) == ".md" {
			files = append(files, t.spelled[file])
			for _, id := range []string{stem(name), submatch(numberedID, stem(name))} {
				byID[id] = cmp.Or(byID[id], t.spelled[file])
			}
		}
	}
	locate := func(id, file string) string {
		return cmp.Or(t.find(k.dir+"/"+file, file), byID[fold(id)])
	}
	if l.index(t, t.find(k.dir+"/"+k.dir+".md", k.dir+".md"), k.class, qualifier, locate) {
		return true
	}
	for _, file := range files {
		if l.rowBytes > rowBudget {
			l.dropped++
			continue
		}
		id := submatch(numberedID, stem(file))
		if id == "" || l.ids[fold(qualifier+id)] {
			id = stem(file)
		}
		e := describe(l.read(t, file), id)
		e.ID, e.Class, e.Path = qualifier+id, k.class, file
		l.add(t, e)
	}
	return len(files) > 0
}

// index adds the rows of an index, and reports whether file is one.
func (l *loader) index(t tree, file string, class Class, qualifier string, locate func(id, file string) string) bool {
	doc := l.read(t, file)
	rows, found := indexRows(doc)
	if !found {
		if doc != "" {
			l.note("%s has no table with an ID column, so the files beside it were read instead", file)
		}
		return false
	}
	inline := sections(doc)
	for _, r := range rows {
		if len(r.cells) != len(r.header) {
			l.skip(class)
			continue
		}
		idCell := r.take("id")
		id := plain(idCell)
		if !rowID.MatchString(id) {
			l.skip(class)
			continue
		}
		named := target(cmp.Or(r.take("target module", "path", "file"), idCell))
		e := Entry{
			ID:     qualifier + id,
			Class:  class,
			Title:  plain(r.take("title", "decision", "descriptor", "description")),
			Area:   plain(r.take("type", "sub-system", "feature-area")),
			Status: plain(r.take("status")),
			Path:   locate(id, named),
			Body:   inline[fold(id)],
		}
		if e.Detail = r.rest(); class != CDR || !l.withheld(id, named) {
			l.add(t, e)
		}
	}
	return true
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
