package roster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var (
	tap   = dialect{runner: "tap", start: lazy(`^TAP version \d+$`), end: tapPlan, read: readTAP}
	prove = dialect{runner: "tap", end: lazy(`^Files=\d+, Tests=\d+,`), read: func(r *run, _, rest []string) int {
		r.settle(wordFirst(rest[0]))
		return 0
	}}

	tapPlan    = lazy(`^1\.\.(\d{1,9})(?: +#.*)?$`)
	tapPoint   = lazy(`^( *)(not )?ok(?: +\d+\b|$| -)(?: +-)? *(.*?)(?: *(?:^| )# *(?:(?i:(skip|todo)).*|time=.*))?$`)
	tapSubtest = lazy(`^( *)# Subtest: (.*)`)
	tapFooter  = lazy(`^(?:1\.\.\d+|# [a-z_]+ +[\d.]+)$`)
)

func readTAP(r *run, body, rest []string) (used int) {
	isPoint := func(line string) bool { return indentOf(line) == 0 && tapPoint(line) != nil }
	if !slices.ContainsFunc(body, isPoint) { // the plan comes first
		left, _ := strconv.Atoi(tapPlan(rest[0])[1])
		for ; left > 0 && used+1 < len(rest) && tapPlan(rest[used+1]) == nil; used++ {
			if isPoint(rest[used+1]) {
				left--
			}
		}
		body = rest[1 : used+1]
		r.Cut = leftOut.all(body) != nil
		if r.Finished = left == 0 || r.Cut; !slices.ContainsFunc(body, isPoint) {
			return 0 // what follows may be another runner's
		}
	}
	footer := tapFooter.leading(rest)
	isNode := strings.Contains(footer, "# duration_ms")
	// Tape's points are assertions, under a comment that names their test.
	isTape := !isNode && strings.Contains(footer, "# pass  ")
	var (
		tree    results
		comment string
		// yaml is the indent of the block of details that is open, or -1.
		yaml = -1
	)
	for i, line := range body {
		if trimmed := strings.TrimSpace(line); yaml >= 0 && (trimmed == "" || indentOf(line) >= yaml) {
			if trimmed == "..." && indentOf(line) == yaml {
				yaml = -1
			}
		} else if yaml = -1; trimmed == "---" && i > 0 && tapPoint(body[i-1]) != nil {
			yaml = indentOf(line)
		} else if m := tapSubtest(line); m != nil {
			tree.enter(len(m[1]), unescapeTAP(m[2]))
		} else if m := tapPoint(line); m != nil {
			o, title := passed, unescapeTAP(m[3])
			if m[2] != "" {
				o = failed
			}
			if isTape {
				title = comment + "[" + title + "]"
			}
			tree.end(r, len(m[1]), cmp.Or(outcomeOf(m[4]), o), title)
		} else if title, ok := strings.CutPrefix(line, "# "); ok {
			comment = title[:min(len(title), maxPart/2)]
		}
	}
	if isNode {
		r.Runner = "node"
		r.countNode(footer)
	}
	return used
}

func unescapeTAP(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, `\#`, "#"), `\\`, `\`)
}

// results is an outline in which a group's result follows those of its members.
type results struct {
	outline
	lastIndent int
	// failedAt is the indent of the last failure that no group has accounted for.
	failedAt int
}

// end adds a test. It adds a group only for a failure that none of its members explains.
func (t *results) end(r *run, indent int, o outcome, title string) {
	isGroup, explained := t.lastIndent > indent, t.failedAt > indent
	if t.lastIndent = indent; o == failed || explained {
		t.failedAt = indent
	}
	if parts := t.enter(indent, title); !isGroup || o == failed && !explained {
		r.addOrSilent(o, parts...)
	}
}

// countNode prefers Node's own counts, which survive a cut. They take in tests that have subtests, and silent files.
func (r *run) countNode(summary string) {
	r.Count = wordFirst(summary)
	r.Count.Passed = max(0, r.Count.Passed-len(r.Silent))
}
