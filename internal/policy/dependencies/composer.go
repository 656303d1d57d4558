package dependencies

import "strings"

func readComposerJSON(c *collector, root *node) {
	for _, group := range append(root.at("require"), root.at("require-dev")...) {
		if group.kind == list && len(group.children) == 0 { // PHP writes an empty map as []
			continue
		}
		for _, dep := range c.fields(group) {
			// A name with no vendor is part of the platform, such as php or ext-json.
			if strings.Contains(dep.key, "/") {
				c.add(dep.key)
			}
		}
	}
}

func readComposerLock(c *collector, root *node) {
	for _, entry := range append(c.items(root, "packages"), c.items(root, "packages-dev")...) {
		c.addNamed(entry)
	}
}
