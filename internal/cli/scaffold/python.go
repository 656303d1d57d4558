package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const (
	defaultPython = 13
	// venv is outside the checkout, where no revision can bring its own.
	venv       = `"$HOME/venv"`
	pipInstall = venv + "/bin/pip install --quiet "
)

type pyproject struct {
	Project *struct {
		RequiresPython string              `toml:"requires-python"`
		Extras         map[string][]string `toml:"optional-dependencies"`
	}
	Groups map[string][]any `toml:"dependency-groups"` // an entry is text or a table
	Tool   struct{ Poetry, Ruff *struct{} }
}

var (
	pythonVersion = regexp.MustCompile(`(?m)^\s*3\.(\d+)`)
	pythonBound   = regexp.MustCompile(`(<=|<|>=|==|~=)\s*3\.(\d+)`)
	// forTesting names the extras and dependency groups that checks need.
	forTesting   = []string{"dev", "lint", "test", "testing", "tests"}
	requirements = []string{
		"requirements.txt", "requirements-dev.txt", "requirements_dev.txt", "dev-requirements.txt", "requirements-test.txt", "test-requirements.txt",
		"requirements/base.txt", "requirements/test.txt", "requirements/tests.txt",
	}
)

func python(p *project, coverage bool) toolchain {
	var manifest pyproject
	p.fail("pyproject.toml", toml.Unmarshal([]byte(p.text("pyproject.toml")), &manifest))
	manager, install := manifest.install(p)
	t := toolchain{
		name:       "Python with " + manager,
		image:      "python:3." + cmp.Or(p.find(pythonVersion, ".python-version"), manifest.minor()),
		registries: []string{"files.pythonhosted.org", "pypi.org"},
		mentioned:  p.hosts(append([]string{"uv.lock"}, requirements...)...),
	}

	declared := p.declared(pythonSettings...)
	tools := pythonLint(p, &t, declared, manifest.Tool.Ruff != nil || p.has("ruff.toml", ".ruff.toml"))
	if tools = append(tools, pythonTests(p, &t, declared, coverage)...); len(tools) > 0 {
		// pip leaves alone a tool that the project has pinned.
		install = append(install, pipInstall+strings.Join(tools, " "))
	}
	t.setup = shell(append([]string{"python3 -m venv " + venv}, install...)...)
	return t
}

// install fills the venv. uv and Poetry get one of their own, so that their dependencies are not the project's.
func (m pyproject) install(p *project) (manager string, lines []string) {
	var extras []string
	if m.Project != nil {
		extras = among(m.Project.Extras)
	}
	groups := among(m.Groups)
	tool := func(name string) []string {
		return []string{`python3 -m venv "$HOME/tool"`, `"$HOME/tool"/bin/pip install --quiet ` + name}
	}
	switch {
	case p.has("uv.lock"):
		return "uv", append(tool("uv"), fmt.Sprintf(`UV_PROJECT_ENVIRONMENT=%[1]s "$HOME/tool"/bin/uv sync --locked --inexact --python %[1]s/bin/python%s%s`,
			venv, flags("--extra", extras), flags("--group", groups)))
	case p.has("poetry.lock") || m.Tool.Poetry != nil:
		return "Poetry", append(tool("poetry"), "VIRTUAL_ENV="+venv+` "$HOME/tool"/bin/poetry install --no-interaction`+flags("--extras", extras))
	}
	args := flags("-r", slices.DeleteFunc(slices.Clone(requirements), func(file string) bool { return !p.has(file) }))
	if len(extras) > 0 {
		args += " -e '.[" + strings.Join(extras, ",") + "]'"
	} else if m.Project != nil || p.has("setup.py") {
		args += " -e ."
	}
	if len(groups) > 0 {
		lines, args = append(lines, pipInstall+"'pip>=25.1'"), args+flags("--group", groups)
	}
	if args != "" {
		lines = append(lines, pipInstall+strings.TrimSpace(args))
	}
	return "pip", lines
}

// minor is the version nearest to the default that requires-python allows.
func (m pyproject) minor() string {
	minor := defaultPython
	if m.Project != nil {
		for _, bound := range pythonBound.FindAllStringSubmatch(m.Project.RequiresPython, -1) {
			switch n, _ := strconv.Atoi(bound[2]); bound[1] {
			case ">=":
				minor = max(minor, n)
			case "<":
				minor = min(minor, n-1)
			case "<=":
				minor = min(minor, n)
			default:
				minor = n
			}
		}
	}
	return strconv.Itoa(minor)
}

func among[V any](named map[string]V) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(named)), func(name string) bool { return !slices.Contains(forTesting, name) })
}

func flags(flag string, values []string) string {
	var b strings.Builder
	for _, value := range values {
		b.WriteString(" " + flag + " " + value)
	}
	return b.String()
}
