package directives

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const modulesDir = "context_modules/"

var (
	principle = regexp.MustCompile(`^ ?\d+[.)]\s+\*\*(.+?)\*\*`)
	bullet    = regexp.MustCompile(`^\s*[-*+]\s`)
	radarFile = regexp.MustCompile(`(^|/)(tech[-_]?)?radar\.(md|json|ya?ml|csv)$`)
	skillPath = regexp.MustCompile(`(?i)(?:^|/)skills/([^/]+)`)
)

func (l *loader) constitution(t tree) {
	doc := l.read(t, t.find(modulesDir+"constitution.md"))
	l.Constitution = l.bound(doc, maxBody)
	_, body := frontMatter(doc)
	for _, line := range prose(body) {
		if title := submatch(principle, line); title != "" {
			l.Principles = append(l.Principles, text.Line(title, 128))
		}
	}
	if l.Principles = firstNames(l, l.Principles, "principles"); len(l.Principles) == 0 {
		l.note("%sconstitution.md is missing, or has no principle of the form 1. **Title**", modulesDir)
	}
}

func firstNames[T any](l *loader, names []T, what string) []T {
	if len(names) <= maxNames {
		return names
	}
	l.note("only the first %d %s are kept", maxNames, what)
	return names[:maxNames]
}

func (l *loader) skills(t tree) {
	var manifest struct {
		Default  []string
		External map[string]struct{ Description, Source string }
		Blocked  []Blocked
	}
	if !l.decode(t, ".skills.json", &manifest) {
		l.skillsUnknown = t.find(".skills.json") != ""
		return
	}
	if len(manifest.Blocked) > maxNames {
		l.note(".skills.json blocks more than %d skills, so none is offered: shorten the list", maxNames)
		l.skillsUnknown = true
		return
	}
	for _, b := range manifest.Blocked {
		l.Blocked = append(l.Blocked, Blocked{text.Line(b.ID, 256), text.Line(b.Reason, 256)})
	}
	for _, name := range slices.Concat(manifest.Default, slices.Sorted(maps.Keys(manifest.External))) {
		name = strings.TrimSpace(name)
		if name == "" || l.ids[fold(name)] || l.refusal(name) != nil {
			continue
		}
		external, isExternal := manifest.External[name]
		e := Entry{ID: name, Class: Skill, Detail: external.Source, Path: t.find("skills/" + name + "/SKILL.md")}
		if e.Path == "" && !isExternal {
			l.note("the skill %s has no skills/%[1]s/SKILL.md", name)
			continue
		}
		fields, _ := frontMatter(l.read(t, e.Path))
		e.Title = cmp.Or(fields["description"], external.Description)
		l.add(t, e)
	}
}

// withheld keeps a blocked skill from coming back as a module or as the radar.
func (l *loader) withheld(id, file string) bool {
	blocked := func(name string) bool { return l.skillsUnknown || l.refusal(name) != nil }
	byID, isSkill := strings.CutPrefix(fold(id), "skill-")
	byPath := submatch(skillPath, file)
	return isSkill && blocked(byID) || byPath != "" && blocked(byPath)
}

func (l *loader) servers(t tree) {
	var config struct {
		Servers map[string]json.RawMessage `json:"mcpServers"`
	}
	if l.decode(t, ".mcp.json", &config) {
		for _, name := range firstNames(l, slices.Sorted(maps.Keys(config.Servers)), "MCP servers") {
			l.Servers = append(l.Servers, text.Line(name, 128))
		}
	}
}

func (l *loader) radar(t tree) {
	best := ""
	for _, file := range t.files {
		if radarFile.MatchString(file) && !l.withheld("", file) && (best == "" || strings.Count(file, "/") < strings.Count(best, "/")) {
			best = file
		}
	}
	doc := l.read(t, t.spelled[best])
	// The radar is searched by line, so each object of a JSON list gets one.
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(doc)) == nil {
		doc = strings.ReplaceAll(compact.String(), "},{", "},\n{")
	}
	l.Radar = l.bound(doc, maxRadar)
}

func (l *loader) modules(t tree) {
	locate := func(_, file string) string {
		// Dot files, such as .mcp.json, may hold credentials.
		if strings.HasPrefix(path.Base(file), ".") {
			return ""
		}
		return t.find(file, modulesDir+file, file+"/SKILL.md")
	}
	if l.index(t, t.find("CDR.md"), CDR, "", locate) {
		return
	}
	for _, area := range []string{"rule", "persona", "example"} {
		dir := modulesDir + area + "s/"
		for _, line := range prose(l.read(t, t.find(dir+"index.md"))) {
			if !bullet.MatchString(line) {
				continue
			}
			file := target(line)
			if !link.MatchString(line) || file == "" {
				l.skip(CDR)
				continue
			}
			name := strings.TrimPrefix(path.Clean(strings.TrimSuffix(file, path.Ext(file))), dir)
			e := Entry{ID: area + "-" + strings.ReplaceAll(name, "/", "-"), Class: CDR, Area: area}
			e.Title, e.Path = plain(bullet.ReplaceAllString(line, "")), cmp.Or(locate("", dir+file), locate("", file))
			if !l.withheld(e.ID, e.Path) {
				l.add(t, e)
			}
		}
	}
}
