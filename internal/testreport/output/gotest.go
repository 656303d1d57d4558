package output

import (
	"regexp"
	"strings"
)

var (
	goTurn    = regexp.MustCompile(`^=== (?:RUN|CONT|NAME)\s+(\S+)`)
	goFailed  = regexp.MustCompile(`^\s*--- FAIL: (\S+)`)
	goPackage = regexp.MustCompile(`^(ok  |FAIL|\?   )\t(\S+)`)
)

// withoutGoVerbosity puts each Go test's messages under its verdict, where they are
// without -v. A package that only exits gets a verdict, with its last lines under it.
func withoutGoVerbosity(lines []string) (out []string) {
	var (
		test     string
		messages = map[string][]string{}
		// start is where the package's output begins, and explained is set once it has a failure.
		start     int
		explained bool
	)
	for _, line := range lines {
		if m := goTurn.FindStringSubmatch(line); m != nil {
			test = m[1]
		} else if m := goFailed.FindStringSubmatch(line); m != nil {
			out, test, explained = append(append(out, line), messages[m[1]]...), "", true
			delete(messages, m[1])
		} else if m := goPackage.FindStringSubmatch(line); m != nil {
			if m[1] == "FAIL" && !explained && !strings.HasSuffix(line, "[build failed]") {
				last := out[max(start, len(out)-5):]
				out = append(out, "--- FAIL: "+m[2])
				for _, line := range last {
					out = append(out, "    "+line)
				}
			}
			out = append(out, line)
			test, messages, start, explained = "", map[string][]string{}, len(out), false
		} else {
			switch {
			case test != "" && strings.HasPrefix(line, "--- "): // it passed, or was skipped
				test = ""
			case test != "" && strings.HasPrefix(line, "    "):
				messages[test] = append(messages[test], line)
			default:
				out, explained = append(out, line), explained || strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
			}
		}
	}
	return out
}
