package roster

import (
	"cmp"
	"strings"
)

var (
	nodeSpec = dialect{runner: "node", end: lazy(`^ℹ tests \d+$`), read: readNodeSpec}
	jest     = dialect{runner: "jest", end: lazy(`^Tests: +(?:\d+ \w+, )*\d+ total$`), read: readJest}
	vitest   = dialect{runner: "vitest", start: lazy(`^ +RUN +v\d+\.\d`), end: lazy(`^ +Tests  (?:\d+ \w.*\(\d+\)|no tests)$`), read: readVitest}
	mocha    = dialect{runner: "mocha", end: lazy(`^  \d+ passing \(\w+\)$`), read: readMocha}

	nodeEntry   = lazy(`^( *)(✔|✖|﹣|▶|⚠) (.*?)( \([\d.]+ms\))?( # .*)?$`)
	nodeSummary = lazy(`^ℹ \w+ \d+$`)

	jestFile    = lazy(`^ ?(?:PASS|FAIL) +(.+?)(?: \([\d.]+ m?s.*\))?$`)
	jestTest    = lazy(`^( +)(✓|√|✕|×|○|✎) (.*?)(?: \([\d.]+ ?m?s\))?$`)
	jestFailure = lazy(`^  ● (.+)`)

	vitestTest    = lazy(`^ (✓|↓|□) (\S.*? > .*?)(?: \d+m?s)?(?: \(retry x\d+\))?$`)
	vitestFailure = lazy(`^ FAIL  (.+ > .+)`)

	mochaTest    = lazy(`^(  +)(✔|✓|√|-|\d+\)) (.*?)(?: \(\d+m?s\))?$`)
	mochaSummary = lazy(`^  \d+ (?:passing|pending|failing)\b`)
)

func readNodeSpec(r *run, body, rest []string) int {
	var tree results
	for _, m := range nodeEntry.all(body) {
		indent, o, title := len(m[1]), outcomeOf(m[2]), m[3]
		switch {
		case m[5] != "": // a skip or a todo, with its reason
			tree.end(r, indent, skipped, title)
		case m[4] != "": // Node 18 closes a group with ▶
			tree.end(r, indent, cmp.Or(o, passed), title)
		case o == unknown:
			tree.enter(indent, title)
		}
	}
	r.countNode(nodeSummary.leading(rest))
	return 0
}

func readJest(r *run, body, rest []string) int {
	var (
		tree outline
		file string
		// listing holds from a file's name to the next blank line, and listed if it named tests there.
		listing, listed bool
	)
	for _, line := range body {
		if line == "Summary of all failing tests" {
			break
		}
		if m := jestFile(line); m != nil {
			file, listing, listed = m[1], true, false
			tree.enter(0, file)
		} else if m := jestFailure(line); m != nil {
			if listing = false; !listed && m[1] != "Console" {
				r.add(failed, append([]string{file}, strings.Split(m[1], " › ")...)...)
			}
		} else if m := jestTest(line); m != nil && listing {
			o, title := outcomeOf(m[2]), m[3]
			if o == skipped {
				_, title, _ = strings.Cut(title, " ") // after "skipped" or "todo"
			}
			listed = true
			r.add(o, tree.enter(len(m[1]), title)...)
		} else if listing = listing && indentOf(line) > 0; listing {
			tree.enter(indentOf(line), line)
		}
	}
	r.settle(numberFirst(rest[0]))
	return 0
}

// readVitest takes passes only from the verbose reporter. The default one names those that were slow.
func readVitest(r *run, body, rest []string) int {
	for _, m := range vitestTest.all(body) {
		r.add(outcomeOf(m[1]), strings.Split(m[2], separator)...)
	}
	for _, m := range vitestFailure.all(body) {
		r.add(failed, strings.Split(m[1], separator)...)
	}
	r.settle(numberFirst(rest[0]))
	return 0
}

func readMocha(r *run, body, rest []string) int {
	var tree outline
	for _, line := range body {
		if m := mochaTest(line); m != nil {
			r.add(cmp.Or(outcomeOf(m[2]), failed), tree.enter(len(m[1]), m[3])...)
		} else if indent := indentOf(line); indent >= 2 {
			tree.enter(indent, line)
		}
	}
	r.settle(numberFirst(mochaSummary.leading(rest)))
	return 0
}
