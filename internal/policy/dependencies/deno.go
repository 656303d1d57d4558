package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

// denoPackage finds the package in an npm: or jsr: specifier, or in the address of a host that serves packages as modules.
var denoPackage = regexp.MustCompile(`(?i)^(?:(?:npm|jsr):/?|https?://(?:` +
	`[^/]+/npm[:/]|(?:[^/]+\.)?(?:esm\.sh|esm\.run|unpkg\.com|skypack\.dev|jspm\.(?:dev|io)|jsr\.io|deno\.land)/(?:(?:v\d+|stable|jsr|pin|x|-)/)*\*?` +
	`))((?:@[^/@]+/)?[^/@?#]+)`)

// readImportMap reads an import map, or a deno.json, which is one too.
func readImportMap(c *collector, root *node) {
	for _, entry := range slices.Concat(c.fields(root, "imports"), c.fields(root, "scopes", "*")) {
		c.addModuleURL(strings.TrimSuffix(entry.key, "/"), c.text(entry))
	}
	for _, specifier := range slices.Concat(root.at("compilerOptions", "*"), root.at("compilerOptions", "types", "*"), root.at("lint", "plugins", "*")) {
		c.addModuleURL("", specifier.text)
	}
	for _, file := range root.at("importMap") {
		c.include(file.line, c.text(file), importMap, "name it import_map.json")
	}
}

// addModuleURL records what a module's address fetches. From any other host, the key counts, as for a tarball.
func (c *collector) addModuleURL(key, address string) {
	if match := denoPackage.FindStringSubmatch(unescape(strings.TrimSpace(address))); match != nil {
		c.add(match[1])
	} else if strings.Contains(address, "://") && !strings.Contains(key, ":") {
		c.add(key)
	}
}

// readDenoLock reads versions 1 to 5.
func readDenoLock(c *collector, root *node) {
	names, addresses := [][]string{{"npm"}, {"jsr"}}, [][]string{{"specifiers"}, {"remote"}, {"redirects"}}
	switch root.get("version") {
	case "":
		addresses = [][]string{{}}
	case "2":
		names = [][]string{{"npm", "packages"}, {"npm", "specifiers"}}
	case "3":
		names, addresses[0] = [][]string{{"packages", "npm"}, {"packages", "jsr"}}, []string{"packages", "specifiers"}
	}
	for _, place := range names {
		for _, entry := range c.fields(root, place...) {
			name, _ := splitNPM(entry.key)
			c.addNPM(name, entry.get("tarball"))
		}
	}
	for _, place := range addresses {
		for _, entry := range c.fields(root, place...) {
			c.addModuleURL("", entry.key)
			c.addModuleURL("", entry.text)
		}
	}
}
