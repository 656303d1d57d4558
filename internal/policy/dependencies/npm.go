package dependencies

import (
	"cmp"
	"strings"
)

var npmGroups = []string{"dependencies", "devDependencies", "optionalDependencies", "peerDependencies"}

func readPackageJSON(c *collector, root *node) {
	declared := readNPMGroups(c, root)
	for _, key := range []string{"bundleDependencies", "bundledDependencies"} {
		for _, item := range root.at(key, "*") {
			if name := cmp.Or(item.key, item.text); !declared[name] { // a declared name may be an alias
				c.add(name)
			}
		}
	}
	readNPMOverrides(c, c.fields(root, "resolutions"))
	readNPMSettings(c, root)
	for _, key := range []string{"pnpm", "workspaces"} {
		for _, settings := range root.at(key) {
			readNPMSettings(c, settings)
		}
	}
}

// readNPMGroups reads every dependency group and returns the keys it saw.
func readNPMGroups(c *collector, pkg *node) map[string]bool {
	declared := map[string]bool{}
	for _, group := range npmGroups {
		for _, dep := range c.fields(pkg, group) {
			declared[dep.key] = true
			c.addNPM(dep.key, c.text(dep))
		}
	}
	return declared
}

// readNPMSettings reads the keys that package.json, pnpm-workspace.yaml and
// .yarnrc.yml have in common.
func readNPMSettings(c *collector, settings *node) {
	readNPMOverrides(c, c.fields(settings, "overrides"))
	for _, dep := range append(c.fields(settings, "catalog"), c.fields(settings, "catalogs", "*")...) {
		c.addNPM(dep.key, c.text(dep))
	}
	for _, dep := range c.fields(settings, "configDependencies") {
		c.add(dep.key)
	}
	for _, extension := range c.fields(settings, "packageExtensions") {
		readNPMGroups(c, extension)
	}
}

// readNPMOverrides records substitutes. An override that only pins a version
// installs nothing that was not there.
func readNPMOverrides(c *collector, overrides []*node) {
	for _, override := range overrides {
		if override.kind == mapping {
			readNPMOverrides(c, override.children)
		} else if spec := c.text(override); !strings.HasPrefix(spec, "$") {
			c.addNPM("", spec)
		}
	}
}

func readPackageLock(c *collector, root *node) {
	lock := packageLock{collector: c, folders: map[string]bool{}}
	for _, entry := range c.fields(root, "packages") {
		lock.readEntry(entry)
	}
	lock.readTree(root)
	// A requirement that has an entry is judged by that entry, which an override
	// may have replaced. One that has none is fetched by the next npm install.
	for _, dep := range lock.required {
		if !lock.folders[dep.key] {
			c.addNPM(dep.key, dep.text)
		}
	}
}

type packageLock struct {
	*collector
	folders  map[string]bool
	required []*node
}

// readEntry reads an entry of lockfile versions 2 and 3.
func (l *packageLock) readEntry(entry *node) {
	l.expect(entry, mapping)
	for _, group := range npmGroups[:3] { // a peer may be optional
		l.required = append(l.required, entry.at(group, "*")...)
	}
	const modules = "node_modules/"
	i := strings.LastIndex(entry.key, modules)
	if i < 0 { // the project or one of its workspaces
		return
	}
	folder := entry.key[i+len(modules):]
	l.folders[folder] = true
	if entry.get("link") == "true" {
		return
	}
	// An entry has a name only where its folder is an alias.
	l.addNPM(cmp.Or(entry.get("name"), folder), entry.get("version"))
	l.readResolved(entry)
}

// readTree reads the nested entries of lockfile versions 1 and 2.
func (l *packageLock) readTree(parent *node) {
	for _, entry := range l.fields(parent, "dependencies") {
		l.expect(entry, mapping)
		l.folders[entry.key] = true
		l.required = append(l.required, entry.at("requires", "*")...)
		version := entry.get("version")
		if linked := strings.HasPrefix(version, "file:") && npmNameIn(version) == ""; !linked {
			l.addNPM(entry.key, version)
		}
		l.readResolved(entry)
		l.readTree(entry)
	}
}

// readResolved records what npm downloads, whatever the entry calls it.
func (l *packageLock) readResolved(entry *node) {
	for _, resolved := range entry.at("resolved") {
		l.addNPM("", resolved.text)
	}
}
