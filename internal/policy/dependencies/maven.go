package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

var (
	mavenReference = regexp.MustCompile(`\$\{([^}]*)\}`)
	// Builds that cover several versions of Scala take the suffix from outside.
	scalaReference = regexp.MustCompile(`(?i)_\$\{?[\w.]*scala[\w.]*\}?$`)

	// Elements that Maven, or one of its standard plugins, resolves to an artifact.
	mavenArtifacts = []string{"dependency", "plugin", "extension", "parent", "path", "annotationProcessorPath", "artifactItem"}
)

func readPOM(c *collector, project *node) {
	c.expectRoot(project, "project")
	properties := newVariables(c, mavenReference, func(name string) string {
		return strings.TrimPrefix(strings.TrimPrefix(name, "project."), "pom.")
	})
	for _, property := range append(project.at("properties", "*"), project.at("profiles", "*", "properties", "*")...) {
		properties.define(property.key, property.text)
		c.share(property.key, property.text)
	}
	for _, field := range []string{"groupId", "artifactId", "name"} {
		for _, own := range project.at(field) {
			properties.define(field, own.text)
		}
		for _, inherited := range project.at("parent", field) {
			properties.define("parent."+field, inherited.text)
		}
	}
	if project.get("groupId") == "" {
		for _, inherited := range project.at("parent", "groupId") {
			properties.define("groupId", inherited.text)
		}
	}
	readPOMElements(c, properties, project)
	if len(c.Doubts) > 0 {
		// Another parent would give the same property another value.
		for _, parent := range project.at("parent") {
			name := parent.get("groupId") + ":" + parent.get("artifactId")
			c.doubtf(parent.line, name+" "+parent.get("relativePath"), "", "a package name takes a property from the parent %s", quote(name))
		}
	}
}

func readPOMElements(c *collector, properties *variables, parent *node) {
	for _, element := range parent.children {
		if name := strings.ToLower(element.key); strings.Contains(name, "exclu") || strings.HasPrefix(name, "ignore") {
			continue
		}
		if artifact := element.get("artifactId"); artifact != "" && slices.Contains(mavenArtifacts, element.key) {
			if len(element.at("artifactId")) > 1 || len(element.at("groupId")) > 1 {
				c.failf(element.line, "<%s> repeats its groupId or artifactId; keep one of each", element.key)
			}
			group := element.get("groupId")
			if group == "" && element.key == "plugin" {
				group = "org.apache.maven.plugins"
			}
			for _, name := range properties.addArtifact(element.line, group+":"+artifact) {
				c.doubtf(element.line, name, mavenReference.ReplaceAllString(name, "_"), "%s", properties.undefined(name))
			}
		}
		if c.err == nil {
			readPOMElements(c, properties, element)
		}
	}
}

// addArtifact records Maven coordinates that may refer to variables, and returns those that cannot be told.
func (v *variables) addArtifact(line int, coordinates string) (untold []string) {
	for _, name := range v.expand(line, coordinates) {
		name = scalaReference.ReplaceAllString(name, "")
		// A variable may have brought a version with it.
		parts := strings.SplitN(name, ":", 3)
		if name = strings.Join(parts[:min(len(parts), 2)], ":"); v.undefined(name) != "" {
			untold = append(untold, name)
		} else {
			v.add(name)
		}
	}
	return untold
}
