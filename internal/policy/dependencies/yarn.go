package dependencies

import (
	"strconv"
	"strings"
)

func readYarnLock(c *collector, text string) {
	berry := strings.HasPrefix(text, "__metadata:") || strings.Contains(text, "\n__metadata:")
	if berry || strings.HasPrefix(strings.TrimSpace(text), "{") {
		document(decodeYAML, readYarnBerry)(c, text)
		return
	}
	inEntry := false
	for number, line := range c.lines(text) {
		trimmed := strings.TrimSpace(line)
		indented := strings.IndexAny(line, " \t") == 0
		switch {
		case trimmed == "" || trimmed[0] == '#':
		case indented && inEntry:
			key, value, _ := strings.Cut(trimmed, " ")
			if unquoteYarn(strings.TrimSuffix(key, ":")) == "resolved" {
				c.addNPM("", unquoteYarn(value))
			}
		case !indented && strings.HasSuffix(trimmed, ":"):
			inEntry = true
			readYarnHeader(c, strings.TrimSuffix(trimmed, ":"))
		default:
			c.failf(number, "%s is not a yarn.lock entry; regenerate the file with yarn install", quote(line))
		}
	}
}

// readYarnHeader reads the descriptors that share one entry. Where one is an
// alias, the others name a package that a resolution has replaced with it.
func readYarnHeader(c *collector, header string) {
	aliased := false
	for descriptor := range strings.SplitSeq(header, ",") {
		_, spec := splitNPM(unquoteYarn(descriptor))
		if alias, ok := npmAlias(spec); ok {
			aliased = true
			c.add(alias)
		}
	}
	if aliased {
		return
	}
	for descriptor := range strings.SplitSeq(header, ",") {
		c.addNPM(splitNPM(unquoteYarn(descriptor)))
	}
}

// unquoteYarn returns a word, or the quoted string that the text starts with.
func unquoteYarn(text string) string {
	text = strings.TrimSpace(text)
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		if plain, err := strconv.Unquote(quoted); err == nil {
			return plain
		}
	}
	return strings.ReplaceAll(strings.Trim(text, `"`), `\/`, "/")
}

func readYarnBerry(c *collector, root *node) {
	for _, entry := range root.children {
		if entry.key == "__metadata" || !c.expect(entry, mapping) {
			continue
		}
		if entry.get("resolution") == "" {
			readYarnHeader(c, entry.key)
		}
		for _, resolution := range entry.at("resolution") {
			locator, parameters, _ := strings.Cut(resolution.text, "::")
			c.addNPM(splitNPM(locator))
			if archive, ok := strings.CutPrefix(parameters, "__archiveUrl="); ok {
				c.add(npmNameIn(unescape(archive)))
			}
		}
		c.add(npmNameIn(entry.get("resolved")))
	}
}
