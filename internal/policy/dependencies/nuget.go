package dependencies

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	// Items and metadata, @(x) and %(x), are never defined, so they are doubts.
	msbuildReference = regexp.MustCompile(`([$@%]\([^)]*)\)`)
	msbuildItems     = []string{"packagereference", "packageversion", "globalpackagereference", "packagedownload", "dotnetclitoolreference"}
)

func readMSBuild(c *collector, project *node) {
	c.expectRoot(project, "Project")
	properties := newVariables(c, msbuildReference, strings.ToLower)
	walk(project, func(element *node) {
		if strings.EqualFold(element.key, "PropertyGroup") {
			for _, property := range element.children {
				properties.define("$("+property.key, property.text)
				c.share(strings.ToLower(property.key), property.text)
			}
		}
		if include := element.get("@Include"); include != "" && !slices.Contains(msbuildItems, strings.ToLower(element.key)) {
			c.share(strings.ToLower(element.key), include)
		}
	})
	walk(project, func(element *node) {
		name := strings.ToLower(element.key)
		pinned := name == "import" && element.get("@Version") != ""
		for _, attribute := range element.children {
			switch key := strings.ToLower(attribute.key); {
			case (key == "@include" || key == "@update") && slices.Contains(msbuildItems, name):
				readMSBuildItem(c, properties, attribute)
			case key == "@sdk":
				for sdk := range strings.SplitSeq(attribute.text, ";") {
					// An SDK comes from NuGet only when it has a version.
					if id, _, versioned := strings.Cut(sdk, "/"); versioned || pinned {
						c.add(id)
					}
				}
			case key == "@name" && name == "sdk":
				c.add(attribute.text)
			}
		}
	})
	// A use is written $(Name), @(Name) or %(Name.Part), and a definition only has the name.
	for _, use := range slices.Collect(maps.Keys(c.Reads)) {
		for _, name := range VariablesIn(use) {
			c.Reads[name] = true
		}
	}
}

func readMSBuildItem(c *collector, properties *variables, attribute *node) {
	for _, ids := range properties.expand(attribute.line, attribute.text) {
		for id := range strings.SplitSeq(ids, ";") {
			switch why := properties.undefined(id); {
			case why == "":
				c.add(unescape(id))
			case !strings.EqualFold(attribute.key, "@update"): // Update adds no package
				c.doubtf(attribute.line, id, "", "%s", why)
			}
		}
	}
}

// walk visits an XML element and all the elements inside it.
func walk(element *node, visit func(*node)) {
	visit(element)
	for _, child := range element.children {
		if child.kind == mapping {
			walk(child, visit)
		}
	}
}

func readPackagesConfig(c *collector, root *node) {
	c.expectRoot(root, "packages")
	for _, entry := range root.at("package") {
		if entry.get("@id") == "" {
			c.failf(entry.line, "a <package> has no id; add it")
		}
		for _, id := range entry.at("@id") {
			c.add(id.text)
		}
	}
}

func readNuGetLock(c *collector, root *node) {
	for _, framework := range c.fields(root, "dependencies") {
		for _, entry := range c.fields(framework) {
			if !strings.EqualFold(entry.get("type"), "Project") {
				c.add(entry.key)
			}
		}
	}
}
