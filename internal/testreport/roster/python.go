package roster

import "strings"

var (
	pytest = dialect{
		runner: "pytest", start: lazy(`^=+ test session starts =+$`), read: readPytest,
		end: lazy(`^(?:=+ )?(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:, \d+ [a-z ]+)*) in [\d.]+ ?s(?:econds)?(?: \([\d:]+\))?(?: =+)?$`),
	}
	// With -qq, there is only a mark for each test.
	quietPytest = dialect{runner: "pytest", end: lazy(`^[.sxXFE]+ +\[100%\]$`), read: readPytestMarks}
	unittest    = dialect{runner: "unittest", end: lazy(`^Ran \d+ tests? in [\d.]+s$`), read: readUnittest}

	pytestMarks = lazy(`^([.sxXFE]+) +\[ *\d+%\]$`)
	pytestName  = lazy(`^([^\s:]+::[^\s\[]+(?:\[.*?\])?)(?: <- \S+)?(?: (.*))?$`)
	pytestWord  = lazy(`(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)(?: \(.*\))?(?: +\[[ \d/%]+\])?$`)
	// The short summary and xdist give the outcome first.
	pytestListed = lazy(`^(?:\[gw\d+\] (?:\[[ \d/%]+\] )?)?(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS) ([^\s:]+::[^\s\[]+(?:\[.*?\])?)(?: - .*)?$`)

	unittestName    = lazy(`^(?:(FAIL|ERROR): )?(\w+) \(([\w.]+)\)(?: |$)`)
	unittestWord    = lazy(`(?:^|\.\.\. )(ok|FAIL|ERROR|skipped|expected|unexpected)(?: ['"].*| failure| success)?$`)
	unittestVerdict = lazy(`^(?:OK|FAILED)(?: \(.*\))?$`)
)

func readPytest(r *run, body, rest []string) int {
	seen := map[string]bool{}
	add := func(word, id string) {
		if !seen[word+id] {
			seen[word+id] = true
			name, _, _ := strings.Cut(id, "[")
			parts := strings.Split(name, "::")
			parts[len(parts)-1] += id[len(name):]
			r.add(outcomeOf(word), parts...)
		}
	}
	var waiting string // what a test prints may come between its name and its outcome
	for _, line := range body {
		if m := pytestListed(line); m != nil {
			add(m[1], m[2])
			continue
		}
		if m := pytestName(line); m != nil {
			waiting, line = m[1], m[2]
		}
		if waiting != "" {
			if m := pytestWord(line); m != nil {
				add(m[1], waiting)
				waiting = ""
			}
		}
	}
	r.settle(numberFirst(rest[0]))
	return 0
}

func readPytestMarks(r *run, body, rest []string) int {
	var c Count
	for _, m := range append(pytestMarks.all(body), pytestMarks(rest[0])) {
		n := func(a, b string) int { return strings.Count(m[1], a) + strings.Count(m[1], b) }
		c = Count{c.Passed + n(".", "X"), c.Failed + n("F", "E"), c.Skipped + n("s", "x")}
	}
	r.settle(c)
	return 0
}

func readUnittest(r *run, body, rest []string) int {
	var waiting []string
	for _, line := range body {
		if m := unittestName(line); m != nil {
			// Python 3.11 began to repeat the test's name after its class.
			if waiting = []string{strings.TrimSuffix(m[3], "."+m[2]), m[2]}; m[1] != "" {
				r.add(failed, waiting...)
				waiting = nil
			}
		}
		if waiting != nil {
			if m := unittestWord(line); m != nil {
				if o := outcomeOf(m[1]); o != failed { // failures are listed again below
					r.add(o, waiting...)
				}
				waiting = nil
			}
		}
	}
	var c Count
	for _, m := range unittestVerdict.all(rest[:min(len(rest), 3)]) {
		c = wordFirst(m[0])
	}
	c.Passed = max(0, numberFirst(strings.Replace(rest[0], " in ", ",", 1)).Passed-c.Failed-c.Skipped)
	r.settle(c)
	return 0
}
