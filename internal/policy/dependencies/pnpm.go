package dependencies

import (
	"regexp"
	"strings"
)

var (
	// Version 5: /name/1.0.0_peers, after an optional registry host.
	pnpmPathKey = regexp.MustCompile(`^[^/@]*/((?:@[^/]+/)?[^/@]+)/\d+\.\d+\.\d+[^/]*$`)
	// Versions 6 and 9: name@1.0.0(peers), after an optional host and slash.
	pnpmAtKey = regexp.MustCompile(`^(?:[^/@]*/)?((?:@[^/]+/)?[^/@]+)@([^(]*)`)
)

func readPnpmLock(c *collector, root *node) {
	if len(root.children) > 0 && root.get("lockfileVersion") == "" {
		c.failf(0, "has no lockfileVersion; regenerate the file with pnpm install")
	}
	seen := map[string]bool{}
	for _, entry := range c.fields(root, "packages") {
		seen[entry.key] = true
		readPnpmPackage(c, entry)
	}
	for _, entry := range c.fields(root, "snapshots") {
		if key, _, _ := strings.Cut(entry.key, "("); !seen[key] {
			readPnpmPackage(c, entry)
		}
	}
	for _, importer := range append(c.fields(root, "importers"), root) {
		for _, group := range npmGroups {
			for _, dep := range c.fields(importer, group) {
				// A link is the project's own code, and an alias has its name in the version.
				if version := dep.text + dep.get("version"); strings.IndexAny(version, "0123456789") == 0 {
					c.addNPM(dep.key, dep.get("specifier"))
				}
			}
		}
	}
}

func readPnpmPackage(c *collector, entry *node) {
	if match := pnpmPathKey.FindStringSubmatch(entry.key); match != nil {
		c.add(match[1])
	} else if match := pnpmAtKey.FindStringSubmatch(entry.key); match != nil {
		c.addNPM(match[1], match[2])
	} else if entry.get("name") == "" {
		c.failf(entry.line, "%s names no package; regenerate the file with pnpm install", quote(entry.key))
	}
	c.add(entry.get("name"))
	for _, resolution := range entry.at("resolution") {
		c.add(npmNameIn(resolution.get("tarball")))
		c.add(npmNameIn(resolution.get("repo")))
	}
}
