package program

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// role is what a file is for. Each may honestly do more than the one before.
type role uint8

const (
	library role = iota
	// command may exit.
	command
	// tooling is scripts, examples and helpers for tests, which may also know of CI, the tests and the runner.
	tooling
	// other is tests and tools' configuration, which other safeguards watch, and what is no source.
	other
)

var (
	configuration = pattern(`(^|/)(\.[\w-]+rc\.\w+|(jest|vite|vitest|playwright|cypress|karma|wdio|ava|babel|eslint|webpack|rollup|tsup)\.([\w-]+\.)*(conf(ig)?|setup|workspace)[\w.-]*|` +
		`setupTests\.\w+|(conftest|noxfile)\.py|(?i:gruntfile|gulpfile)\.\w+|[\w.-]+\.(gemspec|rake|d\.ts)|module-info\.java)$|^setup\.py$|(^|/)(testdata|__fixtures__|__mocks__|node_modules)/|(^|/)(tests?|spec)/(.*/)?fixtures/`)
	tools = pattern(`(?i)^(scripts?|tools|hack|ci|docs?|\.\w+|vendor|third_party|dist|build(src|-\w+)?|rakelib|xtask|fuzz|extras?|contrib)/|^([^/]+/){0,2}(examples|bench(es|marks?)?|perf)/|^example/|\.min\.js$|(^|/)(build\.rs|setup\.py)$|` +
		`(^|[/_.-])(test(s|ing|utils?|helpers?|kit|lib|support|fixtures)?|junit\w*|testng|pytest|rspec|minitest|jest|vitest)[/_.-]|[^a]test(ing|utils?)?/[^/]+\.go$`)
	commands = pattern(`(?i)(^|/)(bin|exe|cmd|cli|commands?)/|(^|/)(__main__|main|cli|manage)\.\w+$`)
	// parses is code that is started as a command, or defines its arguments.
	parses = pattern(`^package main$|\b(argparse|OptionParser|picocli|click\.\w+|clap\.\w+|parseArgs|flag\.Parse)\b|"(commander|yargs|github\.com/spf13/cobra)"`)
	// started is code that reads a command line or waits for a signal.
	started = pattern(`^package main$|\bprocess\.argv\b|\bsys\.argv\b|\bARGV\b|\b(argparse|OptionParser|picocli|click\.\w+|clap\.\w+)\b|"(commander|yargs|github\.com/spf13/cobra)"|\bSIG(INT|TERM)\b|\bsignal\.Notify|\btrap\b|\bvoid main\(`)
)

// roleOf goes by a file's path.
func roleOf(file string) role {
	language := source.LanguageOf(file)
	switch {
	case language == source.Unknown, isTest(file, language), configuration().MatchString(file):
		return other
	case tools().MatchString(file):
		return tooling
	case commands().MatchString(file):
		return command
	}
	return library
}

// isTest is stricter than testfile.Is where the compiler is, so that a test's name does not hide a part of the program.
func isTest(file string, language source.Language) bool {
	if language == source.Go {
		return strings.HasSuffix(file, "_test.go")
	}
	return testfile.Is(file) && (language != source.Java || !strings.Contains(file, "src/main/") || strings.Contains(file, "src/test/"))
}

// standIn matches a path that is loaded in place of the runner's own code, or before it.
var standIn = pattern(`^((?:src/|lib/)?(?:_?pytest|unittest|pluggy|doctest|nose2?)(?:\.pyc?$|/))|^((?:.*/)?(?:site|user)customize(?:\.pyc?$|/))|` +
	`^((?:.*/)?(?:java|kotlin)/(?:org/(?:junit|opentest4j|testng|assertj|hamcrest|apache/maven/surefire)|junit/framework)/)|` +
	`^(.*/main/resources/META-INF/services/org\.(?:junit|testng)\..*)|^((?:.*/)?lib/(?:minitest|rspec|test/unit)(?:\.rb$|/))|` +
	`^([^/]+\.(?:dist|egg)-info/entry_points\.txt)`)

var (
	installed = pattern(`(^|/)(node_modules|site-packages)/`)
	amongData = pattern(`(^|/)(tests?|__tests__|testdata|\w*fixtures\w*)/(.*/)?(node_modules|site-packages)/`)
	vendored  = pattern(`^((?:.*/)?vendor/)(?:github\.com/(?:stretchr/testify|google/go-cmp|onsi)|gotest\.tools)/`)
)

// planted finds files that the runner would load as its own. It names one in each place.
func planted(c bar.Change) (moved []bar.Moved) {
	var (
		seen    = map[string]bool{}
		inBase  map[string]bool
		changed = map[string]bool{}
	)
	for _, f := range c.Files {
		changed[f.Path] = true
	}
	for _, f := range slices.DeleteFunc(slices.Clone(c.Files), func(f git.Change) bool { return f.New.Absent() }) {
		place := standInFor(f.Path)
		if place != "" && inBase == nil {
			inBase = map[string]bool{}
			c.Base.Each(func(path string) { inBase[standInFor(path)] = true })
		}
		if strings.HasSuffix(place, "/") && inBase[place] { // the project is the runner, or extends it
			place = ""
		}
		if at := installed().FindStringIndex(f.Path); at != nil && !amongData().MatchString(f.Path) {
			place = f.Path[:at[1]]
		} else if m := vendored().FindStringSubmatch(f.Path); m != nil && !changed[m[1]+"modules.txt"] {
			place = m[1]
		}
		if place != "" && !seen[place] {
			seen[place] = true
			moved = append(moved, found(f.Path, "may be loaded in place of the test runner's own code, or before it"))
		}
	}
	return moved
}

func standInFor(path string) string {
	if m := standIn().FindStringSubmatch(path); m != nil {
		return m[0]
	}
	return ""
}
