package agentcontext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/bm25"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxPassage, maxHeading = 2 << 10, 200
	maxStyle               = 1 << 20
	maxSettingsFiles       = 32
)

var (
	guideFiles  = []string{".lanekeeper/style.md", ".sprintloop/style.md"}
	hashHeading = regexp.MustCompile(`^ {0,3}(#{1,6})[ \t]+(.*?)(?:[ \t]+#+)?\s*$`)
	underline   = regexp.MustCompile(`^ {0,3}(={2,}|-{2,})\s*$`)
	codeFence   = regexp.MustCompile("^\\s*(```+|~~~+)")
	frontMatter = regexp.MustCompile(`(?s)^---\n.*?\n---(\n|$)`)
)

func (x *builder) style(s slice) (passages []Passage) {
	if i := slices.IndexFunc(guideFiles, x.has); i >= 0 {
		passages = splitGuide(guideFiles[i], text.Head(x.read(guideFiles[i]), maxStyle))
	}
	files := x.around(s, func(file string) bool { return formatOf(file) != nil })
	// Most package.json files hold no settings, so only those with some count.
	for found := 0; len(files) > 0 && found < maxSettingsFiles; files = files[1:] {
		if settings := x.settings(files[0]); len(settings) > 0 {
			passages, found = append(passages, settings...), found+1
		}
	}
	if len(files) > 0 {
		x.notef("only the %d settings files nearest the root were read, not %s: narrow the scope", maxSettingsFiles, files[0])
	}
	size := 0
	for i, p := range passages {
		if size += len(p.Source) + len(p.Heading) + len(p.Text); size > maxStyle {
			x.notef("style is limited to %d MiB, and stops within %s", maxStyle>>20, p.Source)
			return passages[:i]
		}
	}
	return passages
}

// splitGuide cuts Markdown at its headings. A passage's heading includes those above it.
func splitGuide(source, content string) (passages []Passage) {
	var (
		trail [6]string
		body  []string
		fence string
	)
	begin := func(level int, title string) {
		heading := strings.Join(slices.DeleteFunc(slices.Clone(trail[:]), func(s string) bool { return s == "" }), " > ")
		passages = append(passages, chunks(source, heading, strings.Join(body, ""))...)
		clear(trail[level:])
		trail[level-1], body = text.Line(title, maxHeading), nil
	}
	for line := range strings.Lines(frontMatter.ReplaceAllString(content, "")) {
		mark, last := strings.TrimSpace(codeFence.FindString(line)), len(body)-1
		switch heading := hashHeading.FindStringSubmatch(line); {
		case fence != "":
			if strings.HasPrefix(mark, fence) && mark == strings.TrimSpace(line) {
				fence = ""
			}
		case mark != "" && !strings.Contains(strings.TrimSpace(line)[len(mark):], "`"):
			fence = mark
		case heading != nil:
			begin(len(heading[1]), heading[2])
			continue
		case underline.MatchString(line) && last >= 0 && !blank(body[last]) && (last == 0 || blank(body[last-1])):
			title, level := body[last], 2
			if body = body[:last]; strings.Contains(line, "=") {
				level = 1
			}
			begin(level, title)
			continue
		}
		body = append(body, line)
	}
	begin(1, "")
	return passages
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// chunks cuts a text into passages, between paragraphs or lines where it can.
func chunks(source, heading, s string) (passages []Passage) {
	for s = strings.TrimSpace(s); s != ""; {
		first := head(s, maxPassage)
		passages = append(passages, Passage{Source: source, Heading: heading, Text: strings.TrimRight(first, " \n")})
		s = strings.TrimLeft(s[len(first):], "\n")
	}
	return passages
}

// head returns at most limit bytes of valid UTF-8, up to the best break in their second half.
func head(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	s = strings.ToValidUTF8(s[:limit], "")
	for _, separator := range []string{"\n\n", "\n", " "} {
		if i := strings.LastIndex(s, separator); i > limit/2 {
			return s[:i]
		}
	}
	return s
}

// SearchStyle returns the passages that best answer a question, best first.
func (b *Bundle) SearchStyle(query string, limit int) []Passage {
	index := bm25.NewIndex()
	for _, p := range b.Style.Passages {
		// A word in the heading says more about a passage than one in its text.
		index.Add(strings.Repeat(p.Heading+"\n", 2) + p.Text)
	}
	scores := index.Scores(query)
	var order []int
	for position, score := range scores {
		if score > 0 {
			order = append(order, position)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var found []Passage
	for _, position := range order[:min(len(order), max(limit, 0))] {
		found = append(found, b.Style.Passages[position])
	}
	return found
}
