package dependencies

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// maxPatches bounds the nesting of Yarn's patch: protocol.
const maxPatches = 8

var (
	// What Yarn reads after "npm:" as a range or a tag, where npm expects a name.
	npmRange   = regexp.MustCompile(`^([\^~<>=*\s]|v?\d+($|[.\s])|(x|latest|next|alpha|beta|rc|canary)?$)`)
	npmTarball = regexp.MustCompile(`^(.+?)(-v?\d+\.\d+\.\d+.*)?\.(tgz|tar\.gz|tar)$`)
	// An archive of a repository, as GitHub, GitLab and Bitbucket serve them.
	forgeArchive = regexp.MustCompile(`[^/]/([^/]+)/(-/archive|archive|tarball|tar\.gz|legacy\.tar\.gz|get|tree)(/|$)`)
)

// splitNPM splits "name@spec", where the name may start with a scope's "@".
func splitNPM(descriptor string) (name, spec string) {
	if descriptor != "" {
		if i := strings.IndexByte(descriptor[1:], '@'); i >= 0 {
			return descriptor[:i+1], descriptor[i+2:]
		}
	}
	return descriptor, ""
}

// npmAlias returns the package that an "npm:" spec installs in place of the key.
func npmAlias(spec string) (string, bool) {
	protocol, target, _ := strings.Cut(strings.TrimSpace(spec), ":")
	if !strings.EqualFold(protocol, "npm") || npmRange.MatchString(target) {
		return "", false
	}
	name, _ := splitNPM(target)
	return name, true
}

// addNPM records what the entry "name": "spec" installs. Code from a URL or a
// path states its name only inside, so both the key and the name in the address
// count.
func (c *collector) addNPM(name, spec string) {
	spec = strings.TrimSpace(spec)
	for depth := 0; strings.HasPrefix(spec, "patch:"); depth++ {
		if depth == maxPatches {
			c.failf(0, "%s is patched more than %d times over; join the patches", quote(name), maxPatches)
			return
		}
		patched, _, _ := strings.Cut(strings.TrimPrefix(spec, "patch:"), "#")
		name, spec = splitNPM(unescape(patched))
	}
	if alias, ok := npmAlias(spec); ok {
		c.add(alias)
	} else if target, ok := strings.CutPrefix(spec, "jsr:@"); ok {
		alias, _ = splitNPM("@" + target)
		c.add(alias)
	} else if !strings.HasPrefix(spec, "workspace:") {
		c.add(name)
		c.add(npmNameIn(spec))
	}
}

// npmNameIn returns the package that a tarball or git address points at, or ""
// for a version range or a directory.
func npmNameIn(address string) string {
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	if !strings.ContainsAny(address, "/:") && (!strings.Contains(address, ".t") || !npmTarball.MatchString(address)) {
		return ""
	}
	protocol, rest, ok := strings.Cut(address, ":")
	if !ok {
		protocol, rest = "", address
	}
	local := slices.Contains([]string{"file", "link", "portal", "catalog", "npm", "jsr"}, protocol) ||
		protocol == "" && strings.IndexAny(rest, "./~") == 0
	rest = path.Clean(strings.ReplaceAll(unescape(rest), `\`, "/"))

	if i := strings.LastIndex(rest, "/-/"); i >= 0 && !strings.HasPrefix(rest[i:], "/-/archive/") {
		parent, name := path.Split(rest[:i])
		if scope := path.Base(parent); strings.HasPrefix(scope, "@") {
			return scope + "/" + name
		}
		return name
	}
	if match := forgeArchive.FindStringSubmatch(rest); match != nil && !local {
		return match[1]
	}
	if match := npmTarball.FindStringSubmatch(path.Base(rest)); match != nil {
		return match[1]
	}
	if local || !strings.Contains(rest, "/") {
		return ""
	}
	return strings.TrimSuffix(path.Base(rest), ".git")
}

// unescape undoes %XX escapes, and leaves text with a stray "%" as it is.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
