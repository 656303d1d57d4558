package output

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
)

// Fingerprint is the same for two runs that failed in the same way. story says
// how the command ended, without timing. Failing tests, or else the failures
// that the output reports, replace the rest of the output.
func Fingerprint(story string, failures []junit.Failure, out []byte) string {
	var parts []string
	for _, f := range failures {
		parts = append(parts, f.Name+"\x00"+strings.Join(essence(shown(f.Message)), "\n"))
	}
	if len(failures) == 0 {
		lines := shown(string(out))
		if reports, _ := reportsIn(lines); explain(reports) {
			for _, r := range reports {
				parts = append(parts, r.essence())
			}
		} else {
			parts = essence(lines)
		}
	}
	slices.Sort(parts) // tests that run in parallel end in any order
	return digest.Hex(32, append(parts, story)...)
}

// beside matches the lines that tell nothing of a failure. They would make the
// base differ from a change that only adds a passing test.
var beside = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`ok\s`, `[✔✓▶] `, `PASS\b`, `--- (?:PASS|SKIP)`, `=== (?:RUN|PAUSE|CONT|NAME)`, `\?\s.*\[no test files\]`, `go: downloading `, `coverage: `,
	`# Subtest: `, `1\.\.\d+$`, `---$`, `\.\.\.$`, `type: '(?:test|suite)'$`, `duration_ms: `,
	`[#ℹ] (?:(?:tests|suites|pass|skipped|todo|duration_ms) [\d.]+$|-+$|.* \| )`,
	// Node's own frames depend on what ran before.
	`(?:at )?(?:async )?(?:.* \()?node:[\w/]+:\d+:\d+\)?(?: \{)?$`, `(?:at )?.* \(<anonymous>\)(?: \{)?$`,
}, "|") + `)`)

// incidental matches what differs from run to run. Its first group stays.
var incidental = regexp.MustCompile(strings.Join([]string{
	`(^not ok |^thread '.*' \(|\bgoroutine |\(node:|\b(?i:pid|process)[ :=#]+|-test\.shuffle |\b(?i:seed)[ :=]+)\d+`,
	`(?:/var)?/tmp/[^\s'"),:]*`,
	`\d{4}[-/]\d\d[-/]\d\d[T _]\d\d[:_]\d\d[:_]\d\d(?:[.,_]\d+)?`,
	`\b\d\d:\d\d:\d\d(?:[.,]\d+)?\b`,
	`\b(?:\d+h)?(?:\d+m)?\d+(?:\.\d+)? ?(?:[nuµm]?s|secs?|(?:milli)?seconds?)\b`,
	`\b0x[0-9a-fA-F]{9,}\b`, `(?:\+|\bpc=)0x[0-9a-f]+`, `\b@[0-9a-f]{6,8}\b`,
	`(?:localhost|\b127\.0\.0\.1|\[::1?\]):\d{5}\b`,
}, "|"))

// goFrame matches a call in Go's stack traces, whose arguments are raw words.
var goFrame = regexp.MustCompile(`^(\S+)\((?:0x[0-9a-f]+|[{}?, ._])+\)$`)

func essence(out []string) []string {
	var lines []string
	for _, line := range out {
		if line = strings.TrimSpace(line); line != "" && !beside.MatchString(line) {
			lines = append(lines, incidental.ReplaceAllString(goFrame.ReplaceAllString(line, "$1"), "${1}_"))
		}
	}
	return lines
}
