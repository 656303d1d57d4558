package dependencies

import (
	"encoding/binary"
	"strings"
)

func readBunLock(c *collector, root *node) {
	installed := map[string]bool{}
	var required []*node
	for _, entry := range c.fields(root, "packages") {
		if !c.expect(entry, list) || len(entry.children) == 0 {
			c.failf(entry.line, "%s names no package; regenerate the file with bun install", quote(entry.key))
			return
		}
		// The key is where it is installed, as in parent/@scope/alias. The first item has the real name.
		folders := strings.Split(entry.key, "/")
		installed[folders[len(folders)-1]], installed[strings.Join(folders[max(len(folders)-2, 0):], "/")] = true, true
		if name, source := splitNPM(c.text(entry.children[0])); !strings.HasPrefix(source, "root:") {
			c.addNPM(name, source)
		}
		for _, item := range entry.children[1:] {
			if strings.Contains(item.text, "://") && strings.HasSuffix(item.text, ".tgz") {
				c.addNPM("", item.text)
			}
			required = append(append(required, item.at("dependencies", "*")...), item.at("optionalDependencies", "*")...)
		}
	}
	for _, group := range npmGroups[:3] { // a peer may be optional
		required = append(required, c.fields(root, "workspaces", "*", group)...)
	}
	for _, dep := range required {
		if !installed[dep.key] {
			c.addNPM(dep.key, dep.text)
		}
	}
	readNPMOverrides(c, c.fields(root, "overrides"))
}

const (
	bunMagic = "#!/usr/bin/env bun\nbun-lockfile-format-v0\n"
	// Offsets in bun.lockb of the number of packages, and of where their table starts and ends.
	bunCount, bunStart, bunEnd = 86, 110, 118
	// bunBuffers is how many buffers follow the table. The last holds the long strings.
	bunBuffers = 6
	// The kinds of source that are the project's own.
	bunRoot, bunWorkspace = 1, 72
	bunRegistry           = 2
)

// bunSourceSize is the size of a package's source, by the version of the format.
var bunSourceSize = map[uint32]uint64{2: 64, 3: 72}

// readBunBinary reads bun.lockb, whose table of packages is stored by column: names, their hashes, sources.
func readBunBinary(c *collector, data string) {
	part := func(of string, from, size uint64) string {
		if from > uint64(len(of)) || size > uint64(len(of))-from {
			c.failf(0, "is cut short or damaged; regenerate it with bun install --save-text-lockfile")
			return "\x00\x00\x00\x00\x00\x00\x00\x00"
		}
		return of[from : from+size]
	}
	number := func(at uint64) uint64 { return binary.LittleEndian.Uint64([]byte(part(data, at, 8))) }
	sourceSize := bunSourceSize[uint32(number(uint64(len(bunMagic))))]
	if !strings.HasPrefix(data, bunMagic) || sourceSize == 0 {
		c.failf(0, "is not in a known version of Bun's format; regenerate it with bun install --save-text-lockfile")
	}
	long, next := "", number(bunEnd)
	for range bunBuffers {
		from, to := number(next), number(next+8)
		long, next = part(data, from, to-from), to
	}
	// Eight bytes hold a short string, or a flag with the offset and size of a long one.
	text := func(at uint64) string {
		if n := number(at); n>>63 == 1 {
			return part(long, n&(1<<32-1), min(n>>32&(1<<31-1), 2*maxName))
		}
		short, _, _ := strings.Cut(part(data, at, 8), "\x00")
		return short
	}
	count, names := number(bunCount), number(bunStart)
	for i := uint64(0); i < count && c.err == nil; i++ {
		source := names + 16*count + i*sourceSize
		switch byte(number(source)) {
		case bunRoot, bunWorkspace:
		case bunRegistry:
			c.addNPM(text(names+8*i), text(source+8))
		default:
			c.add(text(names + 8*i))
		}
	}
}
