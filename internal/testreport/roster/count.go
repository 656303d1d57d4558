package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

type outcome int

const (
	unknown outcome = iota
	passed
	failed
	skipped
	// total is no outcome, but stands among them in summaries.
	total
)

// outcomes holds the runners' words and marks, in lower case. A failure that is expected proves as little as a skip.
var outcomes = sync.OnceValue(func() map[string]outcome {
	words := map[string]outcome{}
	for o, list := range map[outcome]string{
		passed:  "ok pass passed passing xpass xpassed successful . ✔ ✓ √ [ok]",
		failed:  "fail failed failing failure failures error errors cancelled unexpected f e ✖ ✕ × ✘ [x]",
		skipped: "skip skips skipped pending pendings ignored todo omissions xfail xfailed expected aborted s o p ﹣ - ○ ✎ ↓ □ ⚠ ↷ ■ [s] [a]",
		total:   "run runs example examples test tests",
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = o
		}
	}
	return words
})

func outcomeOf(word string) outcome { return outcomes()[strings.ToLower(word)] }

// run collects the tests up to one summary.
type run struct {
	Roster
	checkout []string
	// room is how many bytes of names may still be kept.
	room      *int
	goVerbose bool
}

// add counts a test, and names it by its parts.
func (r *run) add(o outcome, parts ...string) {
	names, count := &r.Passed, &r.Count.Passed
	switch o {
	case passed:
	case failed:
		names, count = &r.Failed, &r.Count.Failed
	case skipped:
		names, count = &r.Skipped, &r.Count.Skipped
	default:
		return
	}
	if *count++; *r.room <= 0 {
		r.Partial = true
		return
	}
	var kept []string
	for _, part := range parts[max(0, len(parts)-maxDepth):] {
		*r.room -= 1 + min(len(part), 4*maxPart)
		if part = r.relative(part); part != "" {
			kept = append(kept, part)
		}
	}
	*names = append(*names, strings.Join(kept, separator))
}

// addOrSilent is add for Node, which reports a file with no test as a test that passed.
func (r *run) addOrSilent(o outcome, parts ...string) {
	last := len(parts) - 1
	if o == passed && !slices.ContainsFunc(parts[:last], func(s string) bool { return s != "" }) && script(parts[last]) != nil {
		r.Silent = append(r.Silent, strings.ReplaceAll(r.relative(parts[last]), `\`, "/"))
	} else {
		r.add(o, parts...)
	}
}

func (r *run) relative(part string) string {
	part = text.Head(part, 4*maxPart)
	for _, dir := range r.checkout {
		if dir != "" {
			part = strings.ReplaceAll(strings.ReplaceAll(part, dir+"/", ""), dir+`\`, "")
		}
	}
	return text.Head(strings.TrimSpace(part), maxPart)
}

// settle takes the summary's counts. If the names do not add up to them, either the runner
// named only some, such as the slow ones, or something else printed what looks like a name.
func (r *run) settle(c Count) {
	if r.Count.Passed != c.Passed {
		r.Passed, r.Partial = nil, r.Partial || c.Passed > 0
	}
	if r.Count.Skipped > c.Skipped {
		r.Skipped = nil
	}
	if c.Failed == 0 {
		r.Failed = nil
	}
	r.Count = c
}

var (
	numberFirst = figures(`(?P<n>\d{1,9}) (?:tests )?(?P<word>[a-z]+)`)
	wordFirst   = figures(`(?P<word>[A-Za-z]+)(?: failures| successes)?(?:=|:? +)(?P<n>\d{1,9})`)
)

// figures makes a reader of summaries. Where one does not say how many passed, the rest of its total did.
func figures(expression string) func(summary string) Count {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(summary string) Count {
		re, sums := compiled(), map[outcome]int{}
		for _, m := range re.FindAllStringSubmatch(summary, 32) {
			if word := m[re.SubexpIndex("word")]; len(word) > 1 {
				n, _ := strconv.Atoi(m[re.SubexpIndex("n")])
				sums[outcomeOf(word)] += n
			}
		}
		if _, given := sums[passed]; !given {
			sums[passed] = max(0, sums[total]-sums[failed]-sums[skipped])
		}
		return Count{sums[passed], sums[failed], sums[skipped]}
	}
}

// outline follows the headings of an indented list.
type outline struct {
	indents []int
	titles  []string
}

// enter returns an entry's title after those of the headings above it. The result lasts until the next call.
func (o *outline) enter(indent int, title string) []string {
	n := len(o.indents)
	for n > 0 && (o.indents[n-1] >= indent || n >= maxDepth) {
		n--
	}
	o.indents, o.titles = append(o.indents[:n], indent), append(o.titles[:n], title)
	return o.titles
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
