package dependencies

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

var (
	// A match specification: [channel[/subdir]::]name, then the end or a version.
	condaSpec    = regexp.MustCompile(`^(?:[^\s\[]*:)?(\w[\w.+-]*)(?:$|[\s<>=!~\[(;])`)
	condaArchive = regexp.MustCompile(`^(.+)-[^-]+-[^-]+\.(?:conda|tar\.bz2)(?:#.*)?$`)
	condaNameKey = regexp.MustCompile(`[\[,\s](?:name|fn|url)\s*=`)
)

func (c *collector) addConda(line int, spec string) {
	spec = strings.TrimSpace(spec)
	match := condaArchive.FindStringSubmatch(path.Base(unescape(spec)))
	if match == nil {
		match = condaSpec.FindStringSubmatch(spec)
	}
	if match != nil {
		c.add(match[1])
	}
	if spec != "" && (match == nil || condaNameKey.MatchString(spec)) {
		c.doubtf(line, withoutVersions(spec), spec, "cannot tell which package %s installs; write it as NAME or NAME=VERSION", quote(spec))
	}
}

// condaYAML lets pass the other YAML files that have a conda file's name: those that do not parse, and lack its key.
func (c *collector) condaYAML(text, key string) *node {
	root, err := decodeYAML(text)
	if err != nil && strings.Contains(c.source, key) {
		c.failf(0, "%v", err)
	}
	return cmp.Or(root, &node{})
}

func readCondaEnvironment(c *collector, text string) {
	for _, dependencies := range c.condaYAML(text, "dependencies").at("dependencies") {
		for _, item := range dependencies.children {
			if dependencies.kind == list && item.kind == scalar {
				c.addConda(item.line, item.text)
			}
			for _, entry := range item.children {
				if strings.HasPrefix(entry.key, "sel(") { // micromamba's selectors
					c.addConda(entry.line, entry.text)
				}
			}
			// conda writes these to a requirements file beside this one.
			for _, requirement := range item.at("pip", "*") {
				for line := range strings.Lines(strings.Replace(requirement.text, "-r file:", "-r ", 1)) {
					readRequirementLine(c, requirement.line, strings.TrimSpace(withoutComment(line)))
				}
			}
		}
	}
}

// readCondaLock reads conda-lock.yml and pixi.lock.
func readCondaLock(c *collector, root *node) {
	for _, entry := range append(c.items(root, "package"), c.items(root, "packages")...) {
		for _, field := range entry.children {
			switch archive := condaArchive.FindStringSubmatch(path.Base(field.text)); {
			case field.key == "name" && entry.get("pypi") != "." && entry.get("pypi") != "./":
				c.add(field.text)
			case archive != nil:
				c.add(archive[1])
			case strings.HasSuffix(field.text, ".whl"):
				name, _ := pythonNameIn(field.text)
				c.add(name)
			}
		}
	}
}

// readCondaList reads the list of addresses that conda list --explicit and conda-lock write.
func readCondaList(c *collector, text string) {
	for number, line := range c.lines(text) {
		if requirement, ok := strings.CutPrefix(line, "# pip "); ok {
			c.addRequirement(number, requirement)
		} else if line = strings.TrimSpace(withoutComment(line)); line != "@EXPLICIT" {
			c.addConda(number, line)
		}
	}
}

// readPixi reads the tables of dependencies, which features, targets and the package may each have.
func readPixi(c *collector, table *node) {
	for _, child := range table.children {
		if child.key == "tasks" {
			continue
		}
		if strings.HasSuffix(child.key, "dependencies") {
			for _, dep := range child.children {
				if dep.get("path") != "." && dep.get("path") != "./" {
					c.add(dep.key)
				}
			}
		}
		readPixi(c, child)
	}
}
