package dependencies

import (
	"slices"
	"strings"
)

// pyprojectLists are the places that hold a list of requirements.
var pyprojectLists = []string{
	"project.dependencies",
	"dependency-groups.*",
	"build-system.requires",
	"tool.uv.dev-dependencies",
	"tool.uv.override-dependencies",
	"tool.uv.constraint-dependencies",
	"tool.uv.build-constraint-dependencies",
	"tool.uv.extra-build-dependencies.*",
	"tool.pdm.dev-dependencies.*",
	"tool.hatch.env.requires",
	"tool.hatch.envs.*.dependencies",
	"tool.hatch.envs.*.extra-dependencies",
	"tool.hatch.envs.*.overrides.*.*.dependencies",
	"tool.hatch.envs.*.overrides.*.*.extra-dependencies",
	"tool.hatch.build.dependencies",
	"tool.hatch.build.hooks.*.dependencies",
	"tool.hatch.build.targets.*.dependencies",
	"tool.hatch.build.targets.*.hooks.*.dependencies",
	"tool.flit.metadata.requires",
	"tool.flit.metadata.requires-extra.*",
}

// pyprojectTables are the places that hold a table keyed by package name.
var pyprojectTables = []string{
	"tool.poetry.dependencies",
	"tool.poetry.dev-dependencies",
	"tool.poetry.group.*.dependencies",
	"tool.poetry.requires-plugins",
}

// pyprojectIncludes are the places that name one requirements file or several.
var pyprojectIncludes = []string{
	"tool.setuptools.dynamic.dependencies.file",
	"tool.setuptools.dynamic.optional-dependencies.*.file",
	"tool.hatch.metadata.hooks.requirements_txt.files",
	"tool.hatch.metadata.hooks.requirements_txt.optional-dependencies.*",
}

func readPyproject(c *collector, root *node) {
	// An extra that names the project itself gathers its other extras.
	own := ""
	for _, project := range root.at("project") {
		own = RuleKey(PyPI, project.get("name"))
	}
	for _, item := range c.items(root, "project", "optional-dependencies", "*") {
		if name, ok := requirementName(c.text(item)); !ok || RuleKey(PyPI, name) != own {
			c.addRequirement(item.line, item.text)
		}
	}

	for _, place := range pyprojectLists {
		for _, item := range c.items(root, strings.Split(place, ".")...) {
			readPyprojectItem(c, item)
		}
	}
	for _, place := range pyprojectTables {
		for _, dep := range c.fields(root, strings.Split(place, ".")...) {
			if !strings.EqualFold(dep.key, "python") {
				c.add(dep.key)
			}
		}
	}
	for _, pixi := range root.at("tool", "pixi") {
		readPixi(c, pixi)
	}
	for _, place := range pyprojectIncludes {
		for _, value := range root.at(strings.Split(place, ".")...) {
			for _, file := range append(value.at("*"), value) {
				if file.kind == scalar {
					c.include(file.line, file.text, requirements, requirementsAdvice)
				}
			}
		}
	}
}

func readPyprojectItem(c *collector, item *node) {
	requirement := item.text
	if item.kind == mapping {
		if item.get("include-group") != "" {
			return
		}
		requirement = item.get("requirement") + item.get("value") // uv, Hatch
	}
	c.addRequirement(item.line, strings.TrimPrefix(requirement, "-e ")) // PDM
}

// readPythonLock reads the lockfiles of Poetry, PDM, uv and PEP 751.
func readPythonLock(c *collector, root *node) {
	isUVProject := func(source *node) bool { return source.key == "editable" || source.key == "virtual" }
	for _, key := range []string{"package", "packages", "distribution"} {
		for _, entry := range c.items(root, key) {
			if !slices.ContainsFunc(entry.at("source", "*"), isUVProject) {
				c.addNamed(entry)
			}
		}
	}
}

// readPipfile reads a Pipfile or its lockfile. Pipenv takes any table that it
// has no other use for as a category of packages.
func readPipfile(c *collector, root *node) {
	for _, category := range root.children {
		if slices.Contains([]string{"source", "requires", "scripts", "pipenv", "_meta"}, category.key) {
			continue
		}
		for _, dep := range c.fields(category) {
			name, _, _ := strings.Cut(dep.key, "[")
			c.add(name)
			// The key of a package that comes from a file is arbitrary.
			for _, key := range []string{"file", "path", "git"} {
				if address := dep.get(key); address != "" {
					if key == "git" && !pythonVCS.MatchString(address) {
						address = "git+" + address
					}
					name, _ := pythonNameIn(address)
					c.add(name)
				}
			}
		}
	}
}
