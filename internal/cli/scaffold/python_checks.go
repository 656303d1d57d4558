package scaffold

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

var (
	// pythonSettings name the tools that a project installs or configures.
	pythonSettings = []string{"pyproject.toml", "setup.{py,cfg}", "tox.ini", "noxfile.py", "Pipfile", "*requirements*.txt", "requirements/*.txt"}

	pytestWord     = regexp.MustCompile(`(?i)\bpytest\b`)
	pytestStyle    = regexp.MustCompile(`(?m)^(?:(?:import|from) pytest\b|(?:async )?def test)`)
	testFunction   = regexp.MustCompile(`\bdef test`)
	sqlite         = regexp.MustCompile(`sqlite`)
	pytestDjango   = regexp.MustCompile(`(?i)pytest[-_]django`)
	djangoDatabase = regexp.MustCompile(`db\.backends\.(?:postg|mysql|oracle)`)
	ruffWord       = regexp.MustCompile(`["'\s]ruff\s*(?:["'=<>~]|$)|(?m)^ruff\b`)
	frozenRev      = regexp.MustCompile(`[0-9a-f]{40}\s+# frozen: `)
	// staticManifest is a storage with which no page renders until the static files are collected.
	staticManifest = regexp.MustCompile(`ManifestStaticFilesStorage`)
	ruffRelease    = regexp.MustCompile(`^v(\d+\.\d+\.\d+)$`)
)

// pythonTests adds the runner that the project uses, and returns what pip must install for it.
func pythonTests(p *project, t *toolchain, declared string, coverage bool) (tools []string) {
	// python -m lets tests import a project that is not installed.
	const python = venv + "/bin/python -B "
	test := v1alpha1.Check{Name: "test"}
	files, django := p.matching("**/test*.py", "**/*_test.py"), p.has("manage.py")
	settings := p.matching("**/settings*.py", "**/settings/*.py")
	usesPytest := pytestWord.MatchString(declared) || p.has("pytest.ini", "conftest.py") || slices.ContainsFunc(p.jobs(), pytestWord.MatchString) || p.anyHolds(pytestStyle, files)

	var run string
	switch {
	case !p.anyHolds(testFunction, files):
		return nil
	case django && p.anyHolds(djangoDatabase, settings) && !p.anyHolds(sqlite, settings):
		t.omit("The test suite", needsDatabase)
		return nil
	case django && !pytestDjango.MatchString(declared):
		run = "manage.py test --noinput"
	case usesPytest:
		tools, run = []string{"pytest"}, "-m pytest -p no:cacheprovider"
	default:
		start, ok := unittestStart(p, files)
		if !ok {
			t.omit("The test suite", "the project names no runner, and unittest would not find the tests")
			return nil
		}
		run = "-m unittest discover" + start
	}

	var lines []string
	if django && p.anyHolds(staticManifest, settings) {
		lines = append(lines, python+"manage.py collectstatic --noinput")
	}
	switch {
	case !coverage:
		lines = append(lines, python+run)
	case len(tools) > 0:
		tools, lines = append(tools, "pytest-cov"), append(lines, python+run+" --cov=. --cov-report=lcov:coverage.lcov")
	default:
		tools, lines = []string{"coverage"}, append(lines, python+"-m coverage run --source=. "+run, python+"-m coverage lcov -o coverage.lcov")
	}
	test.Command = shell(lines...)
	if coverage {
		test.Reports.Coverage = "coverage.lcov"
	}
	t.checks = append(t.checks, test)
	return tools
}

// unittestStart says where discovery must start. It enters only packages, and older versions pass if they find nothing.
func unittestStart(p *project, files []string) (flag string, ok bool) {
	for _, start := range []string{".", "tests", "test"} {
		for _, file := range files {
			dir := path.Dir(file)
			for dir != start && dir != "." && p.has(dir+"/__init__.py") {
				dir = path.Dir(dir)
			}
			if dir == start && strings.HasPrefix(path.Base(file), "test") && testFunction.MatchString(p.peek(file)) {
				return " -s " + start, true
			}
		}
	}
	return "", false
}

// pythonLint adds Ruff as CI or pre-commit runs it, and returns what pip must install for it.
func pythonLint(p *project, t *toolchain, declared string, configured bool) (tools []string) {
	var paths []string
	tool, version := "ruff", ruffHook(p)
	switch uses := runs(p.gates(), "ruff check"); {
	case len(uses) > 0 && !slices.Contains(uses[0], "--exit-zero"):
		paths = slices.DeleteFunc(uses[0], func(arg string) bool { return arg == "--fix" || arg == "--no-fix" || arg == "--no-cache" })
	case version == "":
		if configured {
			t.omit("Ruff", notInCI)
		}
		return nil
	case !ruffWord.MatchString(declared):
		tool += "==" + version
	}
	t.checks = append(t.checks, v1alpha1.Check{
		Name:    "lint",
		Command: shell(strings.Join(append([]string{venv + "/bin/ruff check --no-fix --no-cache"}, paths...), " ")),
	})
	return []string{tool}
}

// ruffHook is the version with which pre-commit lints every file, if it does.
func ruffHook(p *project) string {
	var config struct {
		Files, Exclude string
		Repos          []struct {
			Repo, Rev string
			Hooks     []struct {
				ID, Files, Exclude string
				Args               []string
			}
		}
	}
	text := p.peek(".pre-commit-config.yaml")
	// A frozen revision is a commit, and has its version in a comment.
	if yaml.Unmarshal([]byte(frozenRev.ReplaceAllString(text, "")), &config) != nil || config.Files+config.Exclude != "" {
		return ""
	}
	for _, repo := range config.Repos {
		for _, hook := range repo.Hooks {
			narrowed := hook.Files+hook.Exclude != "" || slices.ContainsFunc(hook.Args, func(arg string) bool { return !strings.Contains(arg, "fix") })
			if m := ruffRelease.FindStringSubmatch(repo.Rev); m != nil && !narrowed && (hook.ID == "ruff" || hook.ID == "ruff-check") {
				return m[1]
			}
		}
	}
	return ""
}
