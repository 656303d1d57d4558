package agentcontext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// minPrompt is the smallest budget that a contract can set.
	minPrompt = 4096
	// leftOutSize is kept free for saying what did not fit.
	leftOutSize = 512
	// minExcerpt is the least of a text that is worth showing.
	minExcerpt    = 80
	maxMemorySize = 2 << 10
	cutMark       = "\n[cut]"

	memoryIntro = "Earlier lanes learned this. If you use one of these, cite its ID in your report.\n"
)

// section is one claim on the prompt's budget.
type section struct {
	title, intro string
	passages     []Passage
	// memories are shown whole or not at all, since half a rejection can read as advice.
	memories []protocol.Recollection
}

// fitted is what of a section has room.
type fitted struct {
	text               string
	leftOut, retrieved []string
}

// prompt returns at most budget bytes, and the IDs of the memories in them.
func prompt(b *Bundle, skills []Passage, budget int) (string, []string) {
	memory := section{title: "Memory", passages: b.Memory.Passages, memories: b.Memory.Recollections}
	if !b.Memory.Overridden {
		memory.intro = "\n" + memoryIntro
	}
	sections := []section{
		{title: "Product", passages: b.Product.Passages},
		{title: "System", passages: b.System.Passages},
		{title: "Required sign-offs", passages: whole(signOffs(b.Policy))},
		memory,
		{title: "Skills", passages: skills},
	}
	tools := toolLines(b.Tools)
	room := max(budget, minPrompt) - len(tools)
	needs, total := make([]int, len(sections)), 0
	for i, s := range sections {
		needs[i] = s.size()
		total += needs[i]
	}
	if total > room {
		room -= leftOutSize
	}
	all := share(needs, room, func(i, room int) fitted { return sections[i].fit(room) })
	return strings.TrimLeft(all.text+tools+leftOut(all.leftOut), "\n"), all.retrieved
}

// share offers each claim an equal part of what is left, smallest first, so that
// what one does not use goes to the larger ones.
func share(needs []int, room int, fit func(i, room int) fitted) (all fitted) {
	order, results := make([]int, len(needs)), make([]fitted, len(needs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(needs[a], needs[b]) })
	for done, i := range order {
		results[i] = fit(i, room/(len(order)-done))
		room -= len(results[i].text)
	}
	for _, f := range results {
		all.add(f)
	}
	return all
}

func (f *fitted) add(more fitted) {
	f.text, f.leftOut, f.retrieved = f.text+more.text, append(f.leftOut, more.leftOut...), append(f.retrieved, more.retrieved...)
}

func (s section) header() string { return "\n# " + s.title + "\n" + s.intro }

func (s section) size() (size int) {
	for _, p := range s.passages {
		size += len(p.render(p.Text))
	}
	for _, m := range s.memories {
		size += len(memoryItem(m))
	}
	if size == 0 {
		return 0
	}
	return len(s.header()) + size
}

func (s section) fit(room int) (f fitted) {
	room -= len(s.header())
	for _, m := range s.memories {
		if item := memoryItem(m); len(item) <= room {
			f.add(fitted{text: item, retrieved: []string{m.ID}})
			room -= len(item)
		}
	}
	if n := len(s.memories) - len(f.retrieved); n > 0 {
		f.leftOut = append(f.leftOut, fmt.Sprintf("%d of %d memories, which the recall tool finds", n, len(s.memories)))
	}
	needs := make([]int, len(s.passages))
	for i, p := range s.passages {
		needs[i] = len(p.render(p.Text))
	}
	f.add(share(needs, room, func(i, room int) fitted { return s.passages[i].fit(s.title, room) }))
	if f.text != "" {
		f.text = s.header() + f.text
	}
	return f
}

func (p Passage) render(body string) string {
	if p.Heading == "" {
		return "\n" + body + "\n"
	}
	return "\n## " + text.Line(p.Heading, maxHeading) + "\n\n" + body + "\n"
}

func (p Passage) fit(section string, room int) fitted {
	if all := p.render(p.Text); len(all) <= room {
		return fitted{text: all}
	}
	name := text.Line(cmp.Or(p.Source, p.Heading, section), 80)
	if room -= len(p.render(cutMark)); room < minExcerpt {
		return fitted{leftOut: []string{"all of " + name}}
	}
	excerpt := head(p.Text, room)
	return fitted{text: p.render(excerpt + cutMark), leftOut: []string{fmt.Sprintf("the last %d bytes of %s", len(p.Text)-len(excerpt), name)}}
}

func memoryItem(m protocol.Recollection) string {
	about := fmt.Sprintf("%s (%s, lane %s, %s)", m.ID, m.Kind, m.Lane, m.Day)
	if len(m.Paths) > 0 {
		about += " on " + text.Line(strings.Join(m.Paths, ", "), 160)
	}
	return "\n- " + text.Line(about, 600) + "\n  " + strings.ReplaceAll(text.Head(clean(m.Text), maxMemorySize), "\n", "\n  ") + "\n"
}

func signOffs(p Policy) string {
	var lines []string
	for _, rule := range p.Rules.Require {
		what := "every change"
		if len(rule.OnPaths) > 0 {
			what = "a change to " + text.Line(strings.Join(rule.OnPaths, ", "), 400)
		}
		lines = append(lines, clean(fmt.Sprintf("- %s must sign off %s (rule %s).", rule.Reviewer, what, rule.Name)))
	}
	return strings.Join(lines, "\n")
}

// toolLines gives each tool its first sentence. The MCP server has the rest.
func toolLines(tools []Tool) string {
	var b strings.Builder
	b.WriteString("\n# MCP tools\n\n")
	for _, tool := range tools {
		first, _, _ := strings.Cut(tool.Description, ". ")
		fmt.Fprintf(&b, "- %s: %s\n", tool.Name, text.Line(strings.TrimSuffix(first, "."), 120))
	}
	return b.String()
}

func leftOut(items []string) string {
	if len(items) == 0 {
		return ""
	}
	const closingLine = len("- and 1000 more\n")
	var b strings.Builder
	b.WriteString("\n# Left out for lack of room\n\n")
	for i, item := range items {
		line := "- " + item + "\n"
		if b.Len()+len(line) > leftOutSize-closingLine {
			fmt.Fprintf(&b, "- and %d more\n", len(items)-i)
			break
		}
		b.WriteString(line)
	}
	return b.String()
}
