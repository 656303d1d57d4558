package dependencies

import (
	"path"
	"regexp"
	"strings"
)

var (
	// A PEP 508 name and extras, then the end or the start of what may follow.
	pythonName    = regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9._-]*)\s*(?:\[[^\]]*\]\s*)?(?:$|[<>=!~;(@]|\s--?[a-zC])`)
	pythonArchive = regexp.MustCompile(`(?i)^(.+?)(-v?\d+(?:[.\-+!].*)?)?\.(whl|zip|tar|tgz|tbz|txz|tar\.\w+)$`)
	pythonEgg     = regexp.MustCompile(`[#&]egg=([A-Za-z0-9][A-Za-z0-9._-]*)`)
	eggVersion    = regexp.MustCompile(`-\d+\..*`)
	// What installers take, though it names no package: an address, a variable, or a field of Hatch.
	pythonNameless = regexp.MustCompile(`^\S*(://|\$\{\w+\}|\{(root|env|matrix):)`)
	pythonVCS      = regexp.MustCompile(`(?i)^(git|hg|svn|bzr)[+:@]`)
)

// addRequirement records a PEP 508 requirement, or one of the addresses that
// pip accepts in its place.
func (c *collector) addRequirement(line int, requirement string) {
	const why = "cannot tell which package %s installs; write it as NAME, NAME==VERSION or NAME @ URL"
	switch name, ok := requirementName(requirement); {
	case ok:
		c.add(name)
	case pythonNameless.MatchString(strings.TrimSpace(requirement)):
		c.doubtf(line, requirement, requirement, why, quote(requirement))
	default:
		c.malformedf(line, requirement, why, quote(requirement))
	}
}

// requirementName returns "" for the project's own directory.
func requirementName(requirement string) (string, bool) {
	requirement = strings.TrimSpace(requirement)
	match := pythonName.FindStringSubmatch(requirement)
	if match != nil && !pythonArchive.MatchString(match[1]) && !strings.HasPrefix(requirement, "git@") {
		return match[1], true
	}
	address := requirement
	if end := strings.IndexAny(address, " \t;"); end >= 0 {
		if rest := strings.TrimSpace(address[end:]); rest[0] != ';' && rest[0] != '-' && rest[0] != '[' {
			return "", false
		}
		address = address[:end]
	}
	return pythonNameIn(address)
}

// pythonNameIn returns the package at a URL or a path.
func pythonNameIn(address string) (string, bool) {
	if match := pythonEgg.FindStringSubmatch(address); match != nil {
		return eggVersion.ReplaceAllString(match[1], ""), true
	}
	address, fragment, _ := strings.Cut(address, "#")
	if end := strings.IndexAny(address, "?["); end >= 0 {
		address = address[:end]
	}
	address = strings.ReplaceAll(unescape(address), `\`, "/")
	vcs, remote := pythonVCS.MatchString(address), strings.Contains(address, "://") && !strings.HasPrefix(address, "file:")

	name := path.Base(address)
	archive := pythonArchive.FindStringSubmatch(name)
	forge := forgeArchive.FindStringSubmatch(address)
	_, subdirectory, nested := strings.Cut(fragment, "subdirectory=")
	switch {
	case nested:
		subdirectory, _, _ = strings.Cut(subdirectory, "&")
		name = path.Base(subdirectory)
	case vcs:
		// A revision follows "@", and so does the host after a user name.
		_, location, _ := strings.Cut(strings.Replace(address, "://", ":", 1), "/")
		location, _, _ = strings.Cut(location, "@")
		name = strings.TrimSuffix(path.Base(location), ".git")
	case archive != nil && strings.EqualFold(archive[3], "whl"):
		name, _, _ = strings.Cut(name, "-")
	case remote && forge != nil:
		name = forge[1]
	case archive != nil:
		name = archive[1]
	case remote || !strings.Contains(address, "/") && !strings.HasPrefix(address, ".") && !strings.HasPrefix(address, "file:"):
		return "", false
	case name == "." || name == ".." || name == "/" || name == "file:." || name == "${PROJECT_ROOT}":
		return "", true
	}
	return name, name != "." && !strings.Contains(name, "$")
}
