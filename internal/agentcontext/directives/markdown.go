package directives

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Directives are read line by line, because people type tables that a CommonMark parser
// such as goldmark does not take for tables, and their rows would be lost.
var (
	comment    = regexp.MustCompile(`(?s)<!--.*?-->`)
	separator  = regexp.MustCompile(`^[|:\s]*-[-|:\s]*$`)
	link       = regexp.MustCompile(`\[([^\]]*)\]\(<?([^)>#]*)[^)]*\)`)
	heading    = regexp.MustCompile(`(?m)^#{1,6}[ \t]+(.+)$`)
	statusLine = regexp.MustCompile(`(?im)^(?:[-* ]*status\**:|#+ *status:?[ \t]*\n)[\s*]*(.+)`)
)

// clean makes a file as people save it into plain lines.
func clean(data []byte) string { return text.LF(text.Valid(text.Decode(data))) }

// prose returns the lines that are neither blank, comments nor fenced code.
func prose(doc string) []string {
	var lines []string
	fenced := false
	for line := range strings.SplitSeq(comment.ReplaceAllString(doc, ""), "\n") {
		trimmed := strings.TrimSpace(line)
		if strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~") {
			fenced = !fenced
		} else if !fenced && trimmed != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// plain drops a cell's link and emphasis.
func plain(cell string) string {
	cell = link.ReplaceAllString(cell, "$1")
	return strings.TrimSpace(strings.NewReplacer("**", "", "`", "").Replace(cell))
}

// target is the path that a cell links to or spells.
func target(cell string) string {
	if m := link.FindStringSubmatch(cell); m != nil {
		return strings.ReplaceAll(strings.TrimSpace(m[2]), "%20", " ")
	}
	return plain(cell)
}

// row is a table's cells under its header, which is in lower case.
type row struct{ header, cells []string }

// take returns the first of the named cells that is filled, and empties it.
func (r row) take(names ...string) string {
	for _, name := range names {
		for i, h := range r.header {
			if cell := r.cells[i]; h == name && cell != "" {
				r.cells[i] = ""
				return cell
			}
		}
	}
	return ""
}

// rest spells the cells that were not taken.
func (r row) rest() string {
	var parts []string
	for i, cell := range r.cells {
		if cell != "" && cell != "-" {
			parts = append(parts, r.header[i]+": "+plain(cell))
		}
	}
	return strings.Join(parts, "; ")
}

// indexRows returns the rows, well formed or not, of each table that has an ID
// column. found tells an empty index from a file that is none.
func indexRows(doc string) (rows []row, found bool) {
	var header []string
	lines := prose(doc)
	for i, line := range lines {
		switch {
		case heading.MatchString(line):
			header = nil
		case !strings.Contains(line, "|") || isSeparator(line):
		case i+1 < len(lines) && isSeparator(lines[i+1]):
			names := cells(fold(line))
			header = nil
			for j := range names {
				if names[j] = plain(names[j]); names[j] == "id" {
					header, found = names, true
				}
			}
		case header != nil && isRow(line, header):
			rows = append(rows, row{header, cells(line)})
		}
	}
	return rows, found
}

// isRow tells a row from a sentence that has a bar in it. Without a bar at either
// end, a row must have an ID in its place, with a digit or in a row of the right length.
func isRow(line string, header []string) bool {
	if line = strings.TrimSpace(line); strings.HasPrefix(line, "|") || strings.HasSuffix(line, "|") {
		return true
	}
	row, i := cells(line), slices.Index(header, "id")
	return i < len(row) && rowID.MatchString(plain(row[i])) && (len(row) == len(header) || strings.ContainsAny(row[i], "0123456789"))
}

// isSeparator asks for two dashes in a row or no blanks, so that "| - | - |" is a row.
func isSeparator(line string) bool {
	return strings.Contains(line, "|") && separator.MatchString(line) && (strings.Contains(line, "--") || !strings.Contains(line, " - "))
}

func cells(line string) []string {
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, "\x00")
	parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(strings.ReplaceAll(part, "\x00", "|"))
	}
	return parts
}

// frontMatter reads top-level keys line by line, because hand-written front matter
// is often not YAML: a title with a colon in it is enough.
func frontMatter(doc string) (fields map[string]string, body string) {
	rest, opened := strings.CutPrefix(strings.TrimLeft(doc, " \n"), "---")
	head, body, closed := strings.Cut(rest, "\n---")
	if !opened || !closed {
		return nil, doc
	}
	key, parts := "", map[string][]string{}
	for line := range strings.SplitSeq(head, "\n") {
		if strings.HasPrefix(line, " ") {
			parts[key] = append(parts[key], strings.TrimSpace(line))
		} else if name, value, ok := strings.Cut(line, ":"); ok {
			key = fold(name)
			parts[key] = nil
			if strings.Trim(value, " >|+-") != "" {
				parts[key] = []string{strings.TrimSpace(value)}
			}
		}
	}
	fields = map[string]string{}
	for key, lines := range parts {
		value := strings.Join(lines, " ")
		unquoted, _ := strconv.Unquote(value)
		fields[key] = cmp.Or(unquoted, strings.Trim(value, `"'`))
	}
	return fields, body
}

// describe reads what a record or a draft says of itself.
func describe(doc, id string) Entry {
	fields, body := frontMatter(doc)
	body = strings.Join(prose(body), "\n")
	title := plain(cmp.Or(fields["title"], submatch(heading, body)))
	if len(title) > len(id) && strings.EqualFold(title[:len(id)], id) {
		title = strings.TrimLeft(title[len(id):], " :-–—")
	}
	return Entry{
		ID:     id,
		Title:  title,
		Area:   cmp.Or(fields["sub-system"], fields["feature-area"]),
		Status: plain(cmp.Or(fields["status"], submatch(statusLine, body))),
	}
}

func submatch(pattern *regexp.Regexp, s string) string {
	if m := pattern.FindStringSubmatch(s); m != nil {
		return m[1]
	}
	return ""
}

// sections maps the first word of each second-level heading, in lower case, to its
// text. Some indexes hold their records in this way, and have no files.
func sections(doc string) map[string]string {
	found := map[string]string{}
	for _, section := range strings.Split("\n"+doc, "\n## ")[1:] {
		if end := strings.IndexAny(section, ": \n"); end > 0 {
			found[fold(section[:end])] = "## " + section
		}
	}
	return found
}
