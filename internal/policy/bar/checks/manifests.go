package checks

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// nodeLibraries start the names of runners, linters and assertion libraries.
const nodeLibraries = "jest,vitest,mocha,ava,tap,borp,jasmine,playwright,chai,expect,should,assert,power-assert,sinon,supertest,testing-library,ts-jest,babel-jest,eslint,prettier,typescript,c8,nyc"

var (
	nodeLibrary = lazy(`(^|[/>@])(` + strings.ReplaceAll(nodeLibraries, ",", "|") + `|tape)($|[-/@])`)
	// elsewhere matches a source that is no range of versions.
	elsewhere = lazy(`^(file|link|npm|portal|patch|exec|workspace|git\S*|https?):|^\.|/`)
	goLibrary = lazy(`(?i)test|assert|go-cmp|gomega|ginkgo|check|matryer/is|convey|mock`)
	crate     = lazy(`test|assert|insta|quickcheck|expect|trybuild|approx|claim`)
)

// views are those that the table of tools names.
var views = map[string]view{
	"appears":  appears,
	"npm":      document(npmSources),
	"npm-lock": document(npmLock),
	"go":       goModule,
	"cargo":    document(cargo),
	"maven":    document(maven),
	"gradle":   gradle,
	"npmrc": settings(lazy(`^\s*(;|(save[-\w]*|package-lock|fund|audit[-\w]*|loglevel|progress|engine-strict|legacy-peer-deps|strict-peer-dependencies|` +
		`auto-install-peers|update-notifier|message|access|provenance|min(imum)?-release-age|[-\w]*git-tag[-\w]*|enableTelemetry)\s*[=: ])`)),
	"python": matching(gained, "the source of a test library", lazy(`(?im)\b(pytest|pluggy|hypothesis|coverage)[-\w]*(\[[^\]\n]*\])?\s*(@.+|=\s*\{[^}\n]*\b(path|git|url)\s*=.*)|`+
		`^\s*(-e\s|\.{1,2}/|git\+|https?:).*(pytest|pluggy).*|sources\.(pytest|pluggy).*|\bpytest11\b.*`)),
	"setup.py":   matching(gained, "what it runs", lazy(`\bcmdclass\b.*|\b(os\.system|subprocess\.\w+|shutil\.\w+|write_text)\(.*|\bopen\(.*["'][wa]b?["'].*|\.pth\b.*`)),
	"django":     matching(altered, "TEST_RUNNER", lazy(`\bTEST_RUNNER\b.*`)),
	"gems":       matching(gained, "the source of a test library", lazy(`\bgem[\s(]+["'](rspec|minitest|test-unit|rake|mocha|shoulda|rubocop)[-\w]*["'].*\b(path|git|github)(:|\s*=>).*`)),
	"ruby":       matching(gained, "what it runs", lazy(`(?m)(^|;|&&|\bthen)\s*(Kernel\.|Process\.)?(exit!?|at_exit|system|exec|File\.(write|delete)|FileUtils\.\w+)\b.*|\bENV\[[^\]]*\]\s*=[^=~].*`)),
	"properties": matching(altered, "a property about tests", lazy(`(?im)^[^=\n]*(skip|ignore|exclude|junit\.|test\.|tests\b)[^=\n]*=\s*[^\d\s].*`)),
	"wrapper":    matching(gained, "where it downloads from", lazy(`Url\s*=\s*[^/\n]*(//[^/\n]*)?`)),
}

// npmSources sees where package.json or pnpm-workspace.yaml takes a test library from, if that is not the registry.
func npmSources(root *value, f facts) {
	for key := range strings.FieldsSeq("dependencies devDependencies optionalDependencies overrides resolutions pnpm patchedDependencies catalog catalogs") {
		for _, section := range at(root, key) {
			descend(section, func(parent *value) {
				for _, v := range parent.Children {
					name := v.Key
					if name == "." {
						name = parent.Key
					}
					if nodeLibrary().MatchString(name) && elsewhere().MatchString(v.Text) {
						f.add(gained, "the source of "+name, v.Text)
					}
				}
			})
		}
	}
	f.note(altered, root, "scriptShell", "nodeOptions", "shellEmulator", "enablePrePostScripts")
}

func npmLock(root *value, f facts) {
	for _, entry := range at(root, "packages.*") {
		_, name, installed := strings.Cut(entry.Key[max(strings.LastIndex(entry.Key, "node_modules/"), 0):], "node_modules/")
		from := textAt(entry, "resolved")
		if installed && from != "" && nodeLibrary().MatchString(name) && !strings.Contains(from, "/"+name+"/-/"+path.Base(name)+"-") {
			f.add(gained, "the source of "+name, from)
		}
	}
}

// goModule sees what takes packages out of ./..., and what replaces a test library.
func goModule(s source, f facts) error {
	_ = appears(s, f)
	// The lax parser passes over the directives that it does not know, and keeps their words.
	file, err := modfile.ParseLax(s.path, []byte(s.text), nil)
	if err != nil {
		return err
	}
	directive := func(verb string, words []string) {
		switch line := strings.Join(words, " "); verb {
		case "ignore":
			f.add(gained, verb, line)
		case "use":
			f.add(lost, verb, line)
		case "replace":
			old, replacement, _ := strings.Cut(line, " => ")
			old, _, _ = strings.Cut(old, " ")
			if replacement, _, _ = strings.Cut(replacement, " "); goLibrary().MatchString(old) && old != replacement {
				f.add(gained, "the source of "+old, replacement)
			}
		}
	}
	for _, statement := range file.Syntax.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			directive(s.Token[0], s.Token[1:])
		case *modfile.LineBlock:
			for _, line := range s.Line {
				directive(s.Token[0], line.Token)
			}
		}
	}
	return nil
}

func cargo(root *value, f facts) {
	f.note(altered, root, "package.autotests", "package.autolib", "package.autobins", "package.build", "lib.test", "lib.doctest", "lib.harness", "lib.path",
		"profile.test.debug-assertions", "profile.dev.debug-assertions", "profile.test.overflow-checks", "profile.dev.overflow-checks", "workspace.default-members")
	f.note(lost, root, "workspace.members.*", "features.default.*")
	f.note(gained, root, "workspace.exclude.*")
	listed := textAt(root, "package.autotests") == "false"
	for _, kind := range []string{"test", "bin"} {
		for _, target := range at(root, kind+".*") {
			name := text.Line(textAt(target, "name"), maxLabel)
			label := "[[" + kind + "]] " + name
			for _, v := range target.Children {
				switch {
				case among(v.Key, "test harness") && v.Text == "false", v.Key == "required-features" && kind == "test":
					f.add(gained, label, canonical(v, ""))
				case v.Key == "path" && kind == "test" && !among(v.Text, "tests/"+name+".rs tests/"+name+"/main.rs"):
					f.add(altered, label, v.Text)
				}
			}
			if kind == "test" && listed {
				f.add(lost, label, "")
			}
		}
	}
	for key := range strings.FieldsSeq("dependencies.* dev-dependencies.* workspace.dependencies.* target.*.dev-dependencies.* patch.*.* replace.*") {
		for _, v := range at(root, key) {
			if from := textAt(v, "path") + textAt(v, "git") + textAt(v, "package"); from != "" && crate().MatchString(v.Key) {
				f.add(gained, "the source of "+v.Key, from)
			}
		}
	}
}
