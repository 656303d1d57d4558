package selection

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

var (
	// opaqueManifests say which packages are used, in formats that Lanekeeper does not read.
	opaqueManifests = []string{
		"**/*.lock", "**/{pubspec.yaml,mix.exs,build.sbt}",
		"**/{Podfile,Package.swift,Package.resolved,vcpkg.json,conanfile.txt,conanfile.py,MODULE.bazel,.terraform.lock.hcl}", ".gitmodules",
	}
	// harmlessKeys are those of package.json and composer.json that choose no package.
	// Listing these, and not their opposite, makes an unknown key count as a change.
	harmlessKeys = []string{
		"name", "version", "description", "keywords", "homepage", "bugs", "license", "author", "authors", "contributors",
		"funding", "support", "repository", "private", "type", "files", "main", "module", "types", "exports", "bin",
		"scripts", "autoload", "autoload-dev", "jest", "prettier", "eslintConfig", "browserslist",
	}
	// commentMarks holds, by extension, what starts a line that cannot matter.
	commentMarks = map[string]string{".txt": "#", ".in": "#", ".toml": "#", ".cfg": "#", ".yaml": "#", ".yml": "#", ".mod": "//", ".work": "//"}
)

func dependenciesOf(r *reader, changes []git.Change) Dependencies {
	var d Dependencies
	opaque := glob.Restricting(opaqueManifests...)
	for _, c := range changes {
		switch {
		case !rewritten(c):
		case c.Old.Mode == git.ModeSubmodule || c.New.Mode == git.ModeSubmodule:
			d.Changed = cmp.Or(d.Changed, "the submodule "+show(c.Path)+" is "+status(c))
		case dependencies.IsLockfile(c.Path) || opaque.Has(c.Path):
			d.Changed = cmp.Or(d.Changed, show(c.Path)+" is "+status(c))
		case dependencies.Recognized(c.Path):
			d.compare(r, c)
		}
	}
	d.Added, d.Removed = slices.Compact(slices.Sorted(slices.Values(d.Added))), slices.Compact(slices.Sorted(slices.Values(d.Removed)))
	return d
}

// compare adds what the change to one manifest does.
func (d *Dependencies) compare(r *reader, c git.Change) {
	before, errBefore := readManifest(r, c.Path, c.Old)
	after, errAfter := readManifest(r, c.Path, c.New)
	if err := cmp.Or(errAfter, errBefore); err != nil {
		d.Unreadable = cmp.Or(d.Unreadable, unreadable(c.Path, err))
		d.Changed = cmp.Or(d.Changed, d.Unreadable)
		return
	}
	for _, doubt := range after.doubts {
		if doubt.Key != "" && !before.doubted[doubt.Key] {
			d.Unreadable = cmp.Or(d.Unreadable, unreadable(c.Path, errors.New(doubt.Why)))
			d.Changed = cmp.Or(d.Changed, d.Unreadable)
			return
		}
	}
	added, removed := after.beyond(before), before.beyond(after)
	d.Added, d.Removed = append(d.Added, added...), append(d.Removed, removed...)
	switch {
	case d.Changed != "":
	case len(added) > 0:
		d.Changed = show(c.Path) + " adds " + show(added[0])
	case len(removed) > 0:
		d.Changed = show(c.Path) + " removes " + show(removed[0])
	case !slices.Equal(before.substance, after.substance):
		d.Changed = show(c.Path) + " may change the version or the source of a package"
	}
}

type declared struct {
	packages map[string]bool
	doubts   []dependencies.Doubt
	// doubted holds the keys of the doubts.
	doubted map[string]bool
	// substance is the file without what is known to choose no package. The parsers
	// give no versions, so any other difference is taken for a change of one.
	substance []string
}

func (d declared) beyond(other declared) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d.packages)), func(name string) bool { return other.packages[name] })
}

func readManifest(r *reader, file string, e git.Entry) (declared, error) {
	data, err := r.read(e, dependencies.MaxSize)
	if err != nil || e.Absent() {
		return declared{}, err
	}
	found := dependencies.Read(file, data)
	d := declared{packages: map[string]bool{}, doubts: found.Doubts, doubted: map[string]bool{}, substance: substance(file, decode(data))}
	for _, p := range found.Dependencies {
		d.packages[p.Name] = true
	}
	for _, doubt := range found.Doubts {
		d.doubted[doubt.Key] = true
	}
	return d, found.Err
}

func substance(file, content string) []string {
	var (
		parts  []string
		object map[string]json.RawMessage
	)
	extension := strings.ToLower(path.Ext(file))
	if extension == ".json" && json.Unmarshal([]byte(content), &object) == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			var value bytes.Buffer
			if !slices.Contains(harmlessKeys, key) && json.Compact(&value, object[key]) == nil {
				parts = append(parts, key, value.String())
			}
		}
		return parts
	}
	mark, hasComments := commentMarks[extension]
	for line := range strings.Lines(content) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && (!hasComments || !strings.HasPrefix(trimmed, mark)) {
			parts = append(parts, strings.TrimRight(line, " \t\n"))
		}
	}
	return parts
}
