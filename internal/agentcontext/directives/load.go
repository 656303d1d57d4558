package directives

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	optionsFile = ".adlc/init-options.json"

	maxBody  = 64 << 10
	maxRadar = 512 << 10
	// Rows and bodies have a budget each, so that long bodies push no row out of an index.
	rowBudget   = 1 << 20
	bodyBudget  = 3 << 20
	rowOverhead = 100
	maxNames    = 256
	maxNotes    = 16
)

type loader struct {
	*Directives
	ids                  map[string]bool
	rowBytes, bodyBytes  int
	dropped, unread, cut int
	missing              []string
	// skillsUnknown is set if the list of blocked skills could not be read.
	skillsUnknown bool
}

// Load reads the directives, and the records that apply to scope. team is nil unless
// the contract names a directives repository, and is then rooted at their directory.
func Load(repo, team Source, scope []string) *Directives {
	l := &loader{Directives: &Directives{}, ids: map[string]bool{}}
	paths := repo.Paths()
	if team != nil {
		l.directory(subtree(team, team.Paths(), "."), "the contract's directives repository")
	} else if dir := l.configuredDir(subtree(repo, paths, path.Dir(optionsFile))); dir != "" {
		l.directory(subtree(repo, paths, dir), dir)
	}
	l.records(repo, paths, scope)
	l.summarise()
	return l.Directives
}

var outside = regexp.MustCompile(`^(/|~|\$|%|[A-Za-z]+:|\.\.(/|$))`)

func (l *loader) configuredDir(adlc tree) string {
	var options struct {
		Path string `json:"team_ai_directives"`
	}
	if !l.decode(adlc, path.Base(optionsFile), &options) || strings.TrimSpace(options.Path) == "" {
		return ""
	}
	dir := path.Clean(strings.ReplaceAll(strings.TrimSpace(options.Path), `\`, "/"))
	if outside.MatchString(dir) {
		l.note("%s points outside the repository (%s): name a directives repository in the contract", optionsFile, text.Line(options.Path, 100))
		return ""
	}
	return dir
}

func (l *loader) directory(t tree, name string) {
	l.Configured = t.find("CDR.md", ".skills.json", ".mcp.json") != "" ||
		slices.ContainsFunc(t.files, func(f string) bool { return strings.HasPrefix(f, modulesDir) })
	if !l.Configured {
		l.note("%s has no CDR.md or context_modules: correct the path, or name a directives repository in the contract", name)
		return
	}
	l.constitution(t)
	l.skills(t)
	l.servers(t)
	l.radar(t)
	l.modules(t)
}

// read returns "" for the path "", and notes a file that cannot be read.
func (l *loader) read(t tree, file string) string {
	if file == "" {
		return ""
	}
	data, err := t.source.Read(file)
	switch {
	case err != nil:
		l.note("%s cannot be read: %v", file, err)
	case slices.Contains(data, 0):
		l.note("%s is not UTF-8 text: save it as UTF-8", file)
	default:
		return clean(data)
	}
	return ""
}

// decode reports whether a JSON file was there and well formed.
func (l *loader) decode(t tree, name string, into any) bool {
	file := t.find(name)
	doc := l.read(t, file)
	if strings.TrimSpace(doc) == "" {
		return false
	}
	err := json.Unmarshal([]byte(doc), into)
	if err != nil {
		l.note("%s is malformed and was ignored: %v", file, err)
	}
	return err == nil
}

// add keeps an entry within the budgets. Its body is its file's, or else the one it has.
func (l *loader) add(t tree, e Entry) {
	e.ID, e.Title, e.Detail = text.Line(e.ID, 128), text.Line(e.Title, 400), text.Line(e.Detail, 400)
	e.Area, e.Status = text.Line(e.Area, 64), text.Line(e.Status, 64)
	if l.ids[fold(e.ID)] {
		l.skip(e.Class)
		return
	}
	l.ids[fold(e.ID)] = true
	l.rowBytes += rowOverhead + len(e.ID) + len(e.Title) + len(e.Detail) + len(e.Area) + len(e.Status) + len(e.Path)
	switch {
	case l.rowBytes > rowBudget:
		l.dropped++
		return
	case l.bodyBytes >= bodyBudget:
		e.Body = ""
		l.unread++
	default:
		e.Body = l.bound(cmp.Or(l.read(t, e.Path), e.Body), maxBody)
		if e.Body == "" && e.Class != Skill {
			l.missing = append(l.missing, e.ID)
		}
	}
	l.Entries = append(l.Entries, e)
}

func (l *loader) bound(body string, limit int) string {
	body = strings.TrimSpace(text.Printable(body))
	if len(body) > limit {
		l.cut++
		body = text.Head(body, limit)
	}
	l.bodyBytes += len(body)
	return body
}

func (l *loader) skip(class Class) {
	if l.Skipped == nil {
		l.Skipped = map[Class]int{}
	}
	l.Skipped[class]++
}

func (l *loader) note(format string, args ...any) {
	if note := text.Line(fmt.Sprintf(format, args...), 256); len(l.Notes) < maxNotes && !slices.Contains(l.Notes, note) {
		l.Notes = append(l.Notes, note)
	}
}

// summarise puts the totals first, where the limit on notes cannot drop them.
func (l *loader) summarise() {
	details := l.Notes
	l.Notes = nil
	for _, class := range []Class{CDR, ADR, PDR, ChDR, Eval, Skill} {
		if n := l.Skipped[class]; n > 0 {
			l.note("the %s index has %s, skipped: each needs an ID of its own and a cell for every column", class, text.Count(n, "malformed row"))
		}
	}
	if l.dropped+l.unread > 0 {
		l.note("the directives are too large: left out %s, and the text of %d more", text.Count(l.dropped, "row"), l.unread)
	}
	if l.cut > 0 {
		l.note("the end of %s was cut off, past %d KiB (%d for the radar)", text.Count(l.cut, "directives file"), maxBody>>10, maxRadar>>10)
	}
	if len(l.missing) > 0 {
		l.note("no text was found for %s: %s", text.Count(len(l.missing), "index row"), strings.Join(l.missing, ", "))
	}
	for _, note := range details {
		l.note("%s", note)
	}
}
