package checks

import (
	"path"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// driver is named as a test is, and runs them.
var driver = lazy(`(^|/)(scripts?|tools?|bin|hack|ci|tasks)/[^/]*$|(^|[/_.-])run(ner|_?tests?|_?all)?[_.-][^/]*$`)

// started finds a tool that a script may import or start.
var started = lazy(`(?:["'/]|import )(jest|vitest|mocha|eslint|prettier|tsc|pytest|unittest|ruff|flake8|mypy|rspec|rubocop)\b`)

// script watches a program of the repository's own, and reports whether the word names one.
func (w *walker) script(dir, word string, shell bool) bool {
	var s source
	for _, file := range w.candidates(dir, word) {
		if s = w.read(file); s.exists {
			break
		}
	}
	switch {
	case !s.exists:
		return false
	case !w.first("script", dir, s.path):
	case among(path.Base(s.path), "gradlew mvnw"):
		w.watchFile(s.path, whole)
	case shell || isShell(s):
		w.watchFile(s.path, whole)
		outer := w.scriptDir
		w.scriptDir = path.Dir(s.path)
		w.shell(dir, s.text)
		w.scriptDir = outer
	case testfile.Is(s.path) && !driver().MatchString(s.path):
		w.unknown = true
	default:
		w.unknown = true
		w.config(s.path)
		for _, m := range started().FindAllStringSubmatch(s.text, -1) {
			w.configure(dir, m[1])
		}
	}
	return true
}

// candidates are the files that a word may name. What a variable before it holds is taken to be a directory nearby.
func (w *walker) candidates(dir, word string) []string {
	if rest, ok := strings.CutPrefix(word, unknownText+"/"); ok {
		rest = strings.ReplaceAll(rest, unknownText+"/", "")
		return []string{path.Join(w.scriptDir, rest), path.Join(dir, rest), path.Clean(rest)}
	}
	if path.IsAbs(word) {
		return nil
	}
	return []string{path.Join(dir, word), path.Join(w.scriptDir, word), path.Clean(word)}
}

// fileOptions are followed by a file that configures a tool, or that it loads.
const fileOptions = "-c --config --config-file --rcfile --rc --options --opts -p --project -r --require --import --loader --experimental-loader " +
	"--setupFiles --setupFilesAfterEnv --globalSetup --test-global-setup --preload --file --reporter --test-reporter --ignore-path --env-file " +
	"-s --settings --init-script"

// options watches the files that a command's options name.
func (w *walker) options(dir string, args []string) {
	for i, arg := range args {
		option, file, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			file = args[i+1]
		}
		if among(option, fileOptions) {
			w.load(dir, file)
		}
	}
}

var (
	// mention is a key, or a word that may be a path.
	mention = lazy(`(?:--?)?[\w$]+["']?\s*[:=(]|--[\w-]+|\b(?:from|import|require(?:_relative)?|load)\b|[\w./<>@-]*[./][\w./@-]*\w`)
	// loads matches the keys whose values a tool runs or reads as more configuration.
	loads = lazy(`(?i)setup|teardown|require|import|from|load|preset|environment|runner|reporter|extends|transform|resolve|sequencer|processor|plugin|^file\W|^--file$`)
	// product is where the program under test lives. A script or a configuration that imports it does not make it configuration.
	product = lazy(`(^|/)(src|lib|app|dist|packages)/|^(index|main|app)\.\w+$`)
	setUp   = lazy(`(?i)setup|config|jest|vitest|mocha`)
	// others are files that another safeguard or another view looks after.
	others = lazy(`(^|/)(conftest\.py|\w*helper\.rb|node_modules/.*|package(-lock)?\.json|pyproject\.toml|setup\.cfg|tox\.ini|pom\.xml|Cargo\.toml|\.gitignore|.*\.md)$`)
)

// load watches the file that a name resolves to, as a runtime would resolve it.
func (w *walker) load(dir, name string) {
	name = path.Join(dir, strings.TrimPrefix(name, "<rootDir>"))
	if !w.first("load", name) {
		return
	}
	for _, file := range []string{name, name + ".js", name + ".ts", name + ".cjs", name + ".mjs", name + ".json", name + ".rb", name + "/index.js", name + "/tsconfig.json"} {
		if w.read(file).exists {
			if !others().MatchString(file) && (setUp().MatchString(path.Base(file)) || !product().MatchString(file) && !testfile.Named(file)) {
				w.config(file)
			}
			return
		}
	}
}

// config watches a file, and those that it loads.
func (w *walker) config(file string) {
	if w.first("config", file) {
		w.watchFile(file, whole)
		w.follow(path.Dir(file), w.read(file).text)
	}
}

// follow watches the files that some configuration loads.
func (w *walker) follow(dir, text string) {
	loading := false
	for _, word := range mention().FindAllString(text, -1) {
		switch {
		case !strings.ContainsAny(word, "./"):
			// A call such as path.join( stands between a key and its file.
			loading = loads().MatchString(word) || loading && strings.HasSuffix(word, "(")
		case loading:
			w.load(dir, word)
		}
	}
}
