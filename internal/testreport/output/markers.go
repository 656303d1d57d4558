package output

import (
	"regexp"
	"strings"
)

// marker is how a test runner or a compiler starts to report one failure.
type marker struct {
	start *regexp.Regexp
	// under must match the last heading, and next the line after the start.
	under, next *regexp.Regexp
	// name matches the last line of a name that takes several.
	name *regexp.Regexp
	// from matches where the failure follows what the test printed itself.
	from *regexp.Regexp
	// end matches the first line that is no longer part of the report.
	end *regexp.Regexp
	// prints is set if the report holds what the test printed, so a stack trace does not end it.
	prints bool
	// loose is set if a step that passed may print the same.
	loose bool
}

var (
	re = regexp.MustCompile

	unindented = re(`^\S|^$`)
	rustEnd    = re(`^(?:failures:$|note: run with|stack backtrace:|test .* \.\.\. |test result:)`)

	markers = []marker{
		// mocha
		{start: re(`^  \d+\) `), under: re(`failing$`), name: re(`:$`)},
		{start: re(`^ ?Exception during run: `)},
		// Jest
		{start: re(`^  ● `), end: re(`^\S|^  console\.\w+$|^ (?:PASS|FAIL) `)},
		// Vitest
		{start: re(`^ FAIL  `), under: re(`⎯ Failed`), end: re(`^⎯`)},
		{start: re(`^⎯+ (?:Unhandled Rejection|Uncaught Exception) ⎯`), end: re(`^⎯`)},
		// pytest
		{start: re(`^_+ .*[^_ ].* _+$`), under: re(`= (?:FAILURES|ERRORS) =`), end: re(`^-+ (?:Captured|generated|coverage)`), prints: true},
		// go test
		{start: re(`^--- FAIL: Example`), end: re(`^(?:FAIL|exit status)`), prints: true},
		{start: re(`^\s*--- FAIL: `), end: unindented, prints: true},
		{start: re(`^(?:panic|fatal error): `), end: re(`^(?:FAIL|exit status)`), loose: true},
		// cargo
		{start: re(`^---- .* stdout ----$`), under: re(`^failures:`), from: re(`^thread '.*panicked at |^Error: `), end: rustEnd, prints: true},
		{start: re(`^thread '.*panicked at `), end: rustEnd, loose: true},
		{start: re(`^error(?:\[E\d+\])?: `), next: re(`^ +--> `), end: re(`^$`)},
		// Maven
		{start: re(`Time elapsed: [^<]*<<< (?:FAILURE|ERROR)!$`), next: re(`^[^\[]`), end: re(`^\[(?:INFO|WARNING|ERROR)\]`)},
		{start: re(`^\[ERROR\] \S+:\[\d+,\d+\] `), under: re(`COMPILATION ERROR`), end: unindented},
		// RSpec
		{start: re(`^  \d+\) `), under: re(`^Failures:`), end: re(`^\S`)},
		{start: re(`^(?:An error occurred (?:while loading|in an?) |While loading )`), end: re(`^Finished in `)},
		// The compilers of Go, C, Java and TypeScript
		{start: re(`^(?:vet: )?\S+\.go:\d+:\d+: |^\S+(?::\d+|\(\d+,\d+\)): (?:fatal )?error\b`), end: unindented, loose: true},
	}

	// heading starts a part of a runner's output, and so ends any report.
	heading = re(`^(?:=+ .* =+|  \d+ (?:passing.*|failing)|⎯+ Failed \w+ \d+ ⎯+|(?:[Ff]ailures|Pending|successes):|\[ERROR\] COMPILATION ERROR :|\[INFO\] BUILD FAILURE)$`)

	// frame matches a line of a stack trace, which is the last part of a report.
	frame = re(strings.Join([]string{
		`^\s+at (?:.*[\s(])?(?:\S+:\d+(?::\d+)?|<anonymous>|Native Method|Unknown Source|index \d+)\)?(?: \{)?$`, `^\s+\.\.\. \d+ more$`,
		`^ ❯ .*:\d+:\d+$`, `^\s*# \S+:\d+`,
		`^\t\S+\.(?:go|s):\d+(?: \+0x.*)?$`, `^goroutine \d+ .*:$`, `^created by \S`, `^(?:panic|[\w./-]+\.\S+)\((?:0x[0-9a-f]+|[{}?, ._])*\)$`,
	}, "|"))
	// foreignFrame matches one that does not point into the project. Go's lines without a tab name no file.
	foreignFrame = re(`^[^\s#]|node:|node_modules/|<anonymous>\)|/gems/|/lib/ruby/|\b(?:testing|runtime)/\w+\.go|at (?:org\.junit|org\.apache\.maven|org\.opentest4j|java|jdk|sun)[./]|\.\.\. `)
	cause        = re(`^\s*(?:Caused by|\[cause\])`)

	// aside matches what a report can do without: the source around the line that failed, and rules.
	aside = re(`^\s*(?:\d+ ?\|(?: |$)|\|[\s^]*$|[_ ]+$|E$|$)`)
	// outcome matches the lines of a report that are the last to be cut, and telling those before them.
	outcome = re(`^E |^\s*(?:[\w.]*(?:Error|Exception)\b[^/]|(?i:expected|received|actual|got|left|right) *:)`)
	telling = re(`^\s*(?:[-+] *[^-+\s]|> )|Error\b|\b(?i:assert\w*|expected|got|want)\b|panicked at|!==|^\S+:\d+: `)
	// legend matches the lines that only explain a diff.
	legend = re(`(?i)^\s*(?:[-+] (?:expected|actual|received)\s*)+(?:[-+] \d+|\.\.\. Lines skipped)?$`)

	// passed matches a passing test, whatever its name says.
	passed = re(`^\s*[✔✓√] |\.\.\. ok$|\bPASS(?:ED)?\b`)
	// tally matches a runner's count of its failures.
	tally = re(`^\s*(?:\d+ (?:passing|failing)\b|Tests:? +\d+ failed|=+ \d+ (?:failed|error)|test result: FAILED|\d+ examples?, |\[ERROR\] Tests run: .*Skipped: \d+$)`)
	// advice matches how Maven ends every failed build.
	advice = re(`^\[(?:INFO|ERROR)\](?: -+| -> \[Help.*| \[Help.*| (?:Please refer|To see the full|Re-run Maven|For more information|Total time|Finished at).*)?$`)
)
