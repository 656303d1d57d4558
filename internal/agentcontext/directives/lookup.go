package directives

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	pageRows = 50
	maxTerms = 16
)

func (d *Directives) entries() []Entry {
	if d == nil {
		return nil
	}
	return d.Entries
}

func (d *Directives) count(class Class) (n int) {
	for _, e := range d.entries() {
		if e.Class == class {
			n++
		}
	}
	return n
}

// refusal is an error if the skill is blocked, by its name or by a path that ends in it.
func (d *Directives) refusal(name string) error {
	if d == nil {
		return nil
	}
	for _, b := range d.Blocked {
		if fold(b.ID) == fold(name) || strings.HasSuffix(fold(b.ID), "/"+fold(name)) {
			return fmt.Errorf("the team has blocked the skill %s: %s", b.ID, cmp.Or(b.Reason, "it gave no reason"))
		}
	}
	return nil
}

// Skill returns a skill's body. A blocked one is refused with the team's reason.
func (d *Directives) Skill(name string) (string, error) {
	if err := d.refusal(name); err != nil {
		return "", err
	}
	for _, e := range d.entries() {
		if e.Class == Skill && fold(e.ID) == fold(name) {
			if e.Body == "" {
				return "", fmt.Errorf("the text of the skill %s is not among the directives: put it in skills/%[1]s/SKILL.md", e.ID)
			}
			return e.Body, nil
		}
	}
	return "", fmt.Errorf("the team has no skill %q: list it in .skills.json", text.Line(name, 128))
}

// Open returns the entry with an ID, or the constitution. opened is the ID as the
// index spells it, and empty if no entry's text was shown.
func (d *Directives) Open(id string) (body, opened string, err error) {
	if d != nil && fold(id) == "constitution" && d.Constitution != "" {
		return d.Constitution, "", nil
	}
	for _, e := range d.entries() {
		if fold(e.ID) == fold(id) {
			head := join(" | ", e.ID, string(e.Class), e.Status, e.Title, e.Detail)
			if e.Body == "" {
				return head + "\n\nIts text is not in this lane's context.", "", nil
			}
			return head + "\n\n" + e.Body, e.ID, nil
		}
	}
	if err := d.refusal(strings.TrimPrefix(fold(id), "skill-")); err != nil {
		return "", "", err
	}
	return "", "", fmt.Errorf("nothing has the ID %q: find one with %s", text.Line(id, 128), ToolSearch)
}

// Query selects entries. What is left empty selects all.
type Query struct {
	// Words must all occur, in any letter case, in an entry's row or body.
	Words         string
	Class, Status string
	// Offset is how many matches to pass over.
	Offset int
}

// Search returns a page of matches as a table. Those that match in their row come first.
func (d *Directives) Search(q Query) (string, error) {
	class, err := parseClass(q.Class)
	if err != nil {
		return "", err
	}
	terms, err := splitTerms(q.Words)
	if err != nil {
		return "", err
	}
	var inRow, inBody []Entry
	searched := 0
	for _, e := range d.entries() {
		if class != "" && e.Class != class {
			continue
		}
		searched++
		switch row := join(" ", e.ID, e.Title, e.Area, e.Detail); {
		case !hasStatus(e, q.Status):
		case hasAll(row, terms):
			inRow = append(inRow, e)
		case hasAll(row+" "+e.Body, terms):
			inBody = append(inBody, e)
		}
	}
	matches := slices.Concat(inRow, inBody)
	var elsewhere, skipped string
	if d != nil && class == "" && q.Status == "" && len(terms) > 0 {
		elsewhere = join("\n\n", list("In the constitution", linesWith(d.Constitution, terms), 4<<10),
			list("In the tech radar", linesWith(d.Radar, terms), 4<<10))
	}
	if d != nil && d.Skipped[class] > 0 {
		skipped = "Skipped " + text.Count(d.Skipped[class], "malformed row") + "."
	}
	closing := fmt.Sprintf("_Searched %d %s, %d matched._", searched, join(" ", string(class), "records"), len(matches))
	return join("\n\n", page(matches, q.Offset), elsewhere, skipped, closing), nil
}

// SearchRadar returns the lines of the tech radar that have all the words.
func (d *Directives) SearchRadar(words string) (string, error) {
	terms, err := splitTerms(words)
	if err != nil || d == nil {
		return "", err
	}
	return cmp.Or(list("Tech radar", linesWith(d.Radar, terms), 32<<10), "No line of the tech radar has all of those words."), nil
}

func page(matches []Entry, offset int) string {
	start := min(max(offset, 0), len(matches))
	end := min(start+pageRows, len(matches))
	if start == end {
		return ""
	}
	lines := []string{"| ID | Class | Area | Status | Title | Details |", "|---|---|---|---|---|---|"}
	for _, e := range matches[start:end] {
		lines = append(lines, tableRow(strings.NewReplacer("|", `\|`).Replace, e.ID, string(e.Class), e.Area, e.Status, e.Title, e.Detail))
	}
	if end < len(matches) {
		lines = append(lines, "", fmt.Sprintf("%d more: ask again with offset %d.", len(matches)-end, end))
	}
	return strings.Join(lines, "\n")
}

func tableRow(escape func(string) string, cells ...string) string {
	for i := range cells {
		cells[i] = escape(cells[i])
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

func splitTerms(words string) ([]string, error) {
	terms := strings.Fields(fold(words))
	if len(terms) > maxTerms {
		return nil, fmt.Errorf("the query has more than %d words, and all must match: give a few key words", maxTerms)
	}
	return terms, nil
}

func hasStatus(e Entry, status string) bool {
	want := statusWord(status)
	return want == "" || want == statusWord(e.Status) || want == "accepted" && accepted(e.Status)
}

// hasAll matches substrings, which also serves languages that have no blanks.
func hasAll(s string, terms []string) bool {
	s = strings.ToLower(s)
	return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(s, term) })
}

// linesWith names each line's heading too, because a radar's rings are often headings.
func linesWith(doc string, terms []string) []string {
	var found []string
	under := ""
	for line := range strings.SplitSeq(doc, "\n") {
		if title := submatch(heading, line); title != "" {
			under = text.Line(title, 128)
		}
		if line = join(": ", under, strings.TrimSpace(line)); line != under && hasAll(line, terms) {
			found = append(found, text.Line(line, 1<<10))
		}
	}
	return found
}
