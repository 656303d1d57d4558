package checks

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// tools maps each name to the rows that have it.
var tools = sync.OnceValue(func() map[string][]tool {
	byName := map[string][]tool{}
	for _, t := range table {
		for name := range strings.FieldsSeq(t.names) {
			byName[name] = append(byName[name], t)
		}
	}
	return byName
})

// withoutTests matches the arguments with which Maven or Gradle runs none.
var withoutTests = lazy(`^((-\S+|clean|validate|compile|help|assemble|classes|dependenc\S+|(spotless|checkstyle|ktlint|detekt)\S*) )+$|-DskipTests |-Dmaven.test.skip(=true)? |-x test `)

// tool notes what a known program runs and reads.
func (w *walker) tool(dir, name string, args []string) bool {
	if i := slices.IndexFunc(args, func(arg string) bool { return tools()[name+":"+arg] != nil }); i >= 0 {
		name += ":" + args[i]
	}
	line := strings.Join(args, " ") + " "
	if name == "go" && len(args) > 1 && args[0] == "run" {
		return w.runGo(dir, args[1:])
	}
	if tools()[name] == nil {
		return false
	}
	if runner := tools()[name][0].runner; !among(runner, "maven gradle") || !withoutTests().MatchString(line) {
		w.runner = cmp.Or(w.runner, runner)
	}
	if strings.Contains(line, "--cov") {
		w.configure(dir, "coverage")
	}
	w.configure(dir, name)
	w.options(dir, args)
	return true
}

// runGo follows go run, of a tool's module or of the repository's own code.
func (w *walker) runGo(dir string, args []string) bool {
	i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if i < 0 {
		return false
	}
	if own := path.Join(dir, args[i]); own != "." && w.isDir(own) {
		w.watch(own, "*.go", whole)
		return false
	}
	return w.script(dir, args[i], false) || w.tool(dir, programName(args[i]), args[i+1:])
}

// configure watches a tool's files, and those that they load.
func (w *walker) configure(dir, name string) {
	if !w.first("tool", dir, name) {
		return
	}
	for _, t := range tools()[name] {
		for entry := range strings.FieldsSeq(t.files) {
			pattern, keys, hasParts := strings.Cut(entry, "#")
			named := strings.LastIndex(entry, "@")
			switch {
			case entry[0] == '=':
				w.configure(dir, entry[1:])
			case hasParts:
				w.watch(dir, pattern, parts(strings.Split(keys, ",")...))
				for key := range strings.SplitSeq(keys, ",") {
					for _, v := range at(w.document(path.Join(dir, path.Base(pattern))), key) {
						descend(v, func(v *value) { w.followValue(dir, v) })
					}
				}
			case named >= 0 && views[entry[named+1:]] != nil:
				w.watch(dir, entry[:named], views[entry[named+1:]])
			default:
				w.watch(dir, pattern, whole)
				w.followAll(dir, pattern)
			}
		}
	}
}

func (w *walker) followValue(dir string, v *value) {
	if loads().MatchString(v.Key + ":") {
		descend(v, func(v *value) { w.follow(dir, "load: "+v.Text) })
	}
}

// followAll follows the files in a directory that match a pattern.
func (w *walker) followAll(dir, pattern string) {
	set := glob.Granting(strings.TrimPrefix(pattern, "**/"))
	for _, name := range w.listing()[dir] {
		if !set.Has(name) {
			continue
		}
		text := w.read(path.Join(dir, name)).text
		w.follow(dir, text)
		if strings.Contains(text, "projects") || strings.Contains(name, "workspace") { // each has such a file of its own
			w.watch(dir, "**/"+strings.TrimPrefix(pattern, "**/"), whole)
		}
	}
}
