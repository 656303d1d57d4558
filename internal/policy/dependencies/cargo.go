package dependencies

import (
	"path"
	"strings"
)

var cargoGroups = []string{"dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies"}

func readCargoToml(c *collector, root *node) {
	deps := append(c.fields(root, "workspace", "dependencies"), c.fields(root, "patch", "*")...)
	for _, group := range cargoGroups {
		deps = append(deps, c.fields(root, group)...)
		deps = append(deps, c.fields(root, "target", "*", group)...)
	}
	for _, dep := range deps {
		if dep.get("package") == "" {
			c.add(dep.key)
		}
		for _, renamed := range dep.at("package") {
			c.add(c.text(renamed))
		}
	}
	for _, replaced := range c.fields(root, "replace") {
		c.add(cargoSpecName(replaced.key))
	}
}

// cargoSpecName returns the crate in name:1.0.0, name@1.0.0, URL#name@1.0.0 or URL/name#1.0.0.
func cargoSpecName(spec string) string {
	if url, fragment, ok := strings.Cut(spec, "#"); ok {
		if strings.IndexAny(fragment, "0123456789") == 0 {
			return path.Base(url)
		}
		spec = fragment
	}
	if end := strings.IndexAny(spec, ":@"); end >= 0 {
		return spec[:end]
	}
	return spec
}

func readCargoLock(c *collector, root *node) {
	for _, entry := range c.items(root, "package") {
		// A crate with no source is in the repository, with its own Cargo.toml.
		if c.expect(entry, mapping) && entry.get("source") != "" {
			c.addNamed(entry)
		}
	}
}
