package roster

import (
	"cmp"
	"slices"
	"strings"
)

var (
	rspec    = dialect{runner: "rspec", end: lazy(`^\d+ examples?, \d+ failures?(?:,|$)`), read: readRSpec}
	minitest = dialect{runner: "minitest", end: lazy(`^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$`), read: readMinitest}
	testUnit = dialect{runner: "test-unit", start: lazy(`^Loaded suite `), end: lazy(`^\d+ tests, \d+ assertions, .* \d+ omissions,`), read: readTestUnit}

	rspecEnd     = lazy(`^(?:Pending:|Failures:|Finished in |Top \d+ slowest)`)
	rspecExample = lazy(`^ +(.*?)(?: \((FAILED|PENDING)(?: - \d+|: .*)\))?$`)
	rspecFailure = lazy(`^  \d+\) (.+)`)

	minitestResult  = lazy(`^(\S.*?)#(test_.*?) = (?:.* )?[\d.]+ s = ([.FES])$`)
	minitestFailure = lazy(`^(\S.*?)#(test_.*?)(?: \[.*\])?:$`)
	minitestHeading = lazy(`^(?: *\d+\) )?(?:Failure|Error):$`)

	testUnitEntry   = lazy(`^( *)(\S.*?):(?:\t+([.FEOPN]).*)?$`)
	testUnitFailure = lazy(`^(?:Failure|Error): (.+?)\(([\w:]+)\)(?::|$)`)
)

// readRSpec finds names in the documentation format, where an example is an entry with nothing under it.
func readRSpec(r *run, body, rest []string) int {
	end := slices.IndexFunc(body, func(line string) bool { return rspecEnd(line) != nil })
	var entries []string
	for i, line := range body[:max(end, 0)] {
		if indentOf(line) > 0 || line != "" && (i == 0 || body[i-1] == "") {
			entries = append(entries, line)
		}
	}
	var tree outline
	for i, line := range entries {
		indent := indentOf(line)
		if m := rspecExample(line); m != nil && (i+1 == len(entries) || indentOf(entries[i+1]) <= indent) {
			r.add(cmp.Or(outcomeOf(m[2]), passed), tree.enter(indent, m[1])...)
		} else {
			tree.enter(indent, line)
		}
	}
	if from := slices.Index(body, "Failures:"); from >= 0 && r.Count.Failed == 0 {
		for _, m := range rspecFailure.all(body[from:]) {
			r.add(failed, m[1])
		}
	}
	r.settle(numberFirst(rest[0]))
	return 0
}

func readMinitest(r *run, body, rest []string) int {
	for i, line := range body {
		if m := minitestResult(line); m != nil && outcomeOf(m[3]) != failed { // failures are listed again below
			r.add(outcomeOf(m[3]), m[1], withoutSpecNumber(m[2]))
		} else if m := minitestFailure(line); m != nil && i > 0 && minitestHeading(body[i-1]) != nil {
			r.add(failed, m[1], withoutSpecNumber(m[2]))
		}
	}
	r.settle(numberFirst(rest[0]))
	return 0
}

var specNumber = lazy(`^test_\d{4}_(.*)`)

// withoutSpecNumber drops the position in its file that Minitest gives an "it".
func withoutSpecNumber(name string) string {
	if m := specNumber(name); m != nil {
		return m[1]
	}
	return name
}

func readTestUnit(r *run, body, rest []string) int {
	var tree outline
	for _, line := range body {
		if m := testUnitFailure(line); m != nil {
			r.add(failed, m[2], strings.TrimPrefix(m[1], "test: "))
		} else if m := testUnitEntry(line); m != nil {
			if parts := tree.enter(len(m[1]), strings.TrimPrefix(m[2], "test: ")); outcomeOf(m[3]) != failed {
				r.add(outcomeOf(m[3]), parts...)
			}
		}
	}
	r.settle(numberFirst(rest[0]))
	return 0
}
