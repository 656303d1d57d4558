package checks

import (
	"cmp"
	"path"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/checks/part"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// maxSteps bounds the commands that are followed for one check.
const maxSteps = 100_000

// walker follows commands through the base's files.
type walker struct {
	base    bar.Tree
	watches []watch
	// runner is the first test runner reached, and entry the first script or target.
	runner, entry string
	// scriptDir is that of the shell script being read.
	scriptDir string
	// unknown is set once a program is reached that may run tests.
	unknown bool
	// exact is set if a version counts as a difference.
	exact bool
	steps int
	vars  map[string]string
	seen  map[string]bool
	// dirs maps each of the base's directories to the names of its files.
	dirs      map[string][]string
	documents map[string]*value
}

func newWalker(base bar.Tree, env []string) *walker {
	w := &walker{base: base, vars: map[string]string{}, seen: map[string]bool{}, documents: map[string]*value{}}
	for _, variable := range env {
		name, text, _ := strings.Cut(variable, "=")
		w.assign(".", name, text)
	}
	return w
}

// first reports whether something is met for the first time.
func (w *walker) first(what ...string) bool {
	key := strings.Join(what, "\x00")
	met := w.seen[key]
	w.seen[key] = true
	return !met
}

func (w *walker) read(file string) source {
	text, err := w.base.Read(file)
	return source{file, text, err == nil}
}

// document is empty for a file that is absent or broken. A change to a broken one counts as unreadable.
func (w *walker) document(file string) *value {
	if w.documents[file] == nil {
		root, _ := dependencies.Decode(part.Format(file), w.read(file).text)
		w.documents[file] = cmp.Or(root, &value{})
	}
	return w.documents[file]
}

func (w *walker) listing() map[string][]string {
	if w.dirs == nil {
		w.dirs = map[string][]string{".": {}}
		w.base.Each(func(file string) {
			dir := path.Dir(file)
			w.dirs[dir] = append(w.dirs[dir], path.Base(file))
			for dir = path.Dir(dir); w.dirs[dir] == nil; dir = path.Dir(dir) {
				w.dirs[dir] = []string{}
			}
		})
	}
	return w.dirs
}

func (w *walker) isDir(dir string) bool { return dir == "." || w.listing()[dir] != nil }

// escapes makes a pattern of a path. What a pattern cannot spell becomes a wildcard.
var escapes = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, `\`, "?", "*", "?", "!", "?", "|", "?", ",", "?", "^", "?", ":", "?")

// watch adds a view of the files in a directory that match a pattern. A leading / means the repository's root.
func (w *walker) watch(dir, pattern string, look view) {
	if strings.HasPrefix(pattern, "/") {
		dir = "."
	}
	w.watches = append(w.watches, watch{path.Join(escapes.Replace(dir), pattern), look, strings.Contains(pattern, "**/") && !strings.Contains(pattern, "resources/")})
}

func (w *walker) watchFile(file string, look view) { w.watch(".", escapes.Replace(file), look) }
