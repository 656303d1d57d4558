package dependencies

import "strings"

func readGradleCatalog(c *collector, root *node) {
	for _, library := range c.fields(root, "libraries") {
		coordinates := library.text + library.get("module")
		if coordinates == "" {
			coordinates = library.get("group") + ":" + library.get("name")
		}
		if !c.addModule(coordinates) {
			c.failf(library.line, "the library %s names no module; give it a group and a name", quote(library.key))
		}
	}
	for _, entry := range root.at("versions", "*") {
		// A script can put one anywhere, even in a name.
		if withoutVersions(entry.text) != "\x00" && entry.kind == scalar {
			for _, word := range nameWord.FindAllString(entry.key, -1) {
				c.share(word, entry.text)
			}
		}
	}
	for _, plugin := range c.fields(root, "plugins") {
		id, _, _ := strings.Cut(plugin.text+plugin.get("id"), ":")
		c.addGradlePlugin(id)
	}
}

func readGradleLock(c *collector, text string) {
	for number, line := range c.lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !strings.HasPrefix(line, "empty=") && !c.addModule(line) {
			c.failf(number, "%s is not group:artifact:version; regenerate the file with --write-locks", quote(line))
		}
	}
}

// addModule records "group:artifact[:version]" and reports whether it had that form.
func (c *collector) addModule(coordinates string) bool {
	group, rest, _ := strings.Cut(coordinates, ":")
	artifact, _, _ := strings.Cut(rest, ":")
	if group == "" || artifact == "" {
		return false
	}
	c.add(strings.TrimSpace(group) + ":" + strings.TrimSpace(artifact))
	return true
}

// addGradlePlugin records the artifact through which Gradle resolves a plugin.
// An ID with no dot belongs to a plugin that is built in.
func (c *collector) addGradlePlugin(id string) {
	if id = strings.TrimSpace(id); strings.Contains(id, ".") {
		c.add(id + ":" + id + gradlePluginSuffix)
	}
}
