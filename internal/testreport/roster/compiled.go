package roster

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	goTest = dialect{runner: "go", end: goPackage, read: readGo}
	cargo  = dialect{runner: "cargo", start: lazy(`^running \d+ tests?$`), end: lazy(`^test result: \w+\. \d+ passed;`), read: readCargo}

	// Surefire's line for each class goes on to give the time.
	surefire = dialect{runner: "maven", end: lazy(`^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$`), read: readSurefire}
	gradle   = dialect{runner: "gradle", end: lazy(`^BUILD (?:SUCCESSFUL|FAILED) in \d`), read: readGradle}
	junit4   = dialect{runner: "junit", start: lazy(`^JUnit version \d`), end: lazy(`^(?:OK \(\d+ tests?\)|Tests run: \d+,  Failures: \d+)$`), read: readJUnit4}
	junit5   = dialect{runner: "junit", end: lazy(`^Test run finished after \d+ ms$`), read: readJUnit5}

	goPackage = lazy(`^(ok  |FAIL)\t(\S+)(?:\t| \[)`)
	// What a test prints may lack its line end.
	goResult = lazy(`--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$`)

	cargoTarget = lazy(`^ +Running (?:unittests )?(\S+) \(`)
	cargoTest   = lazy(`^test (.+?)(?: - should panic| - compile fail| - compile)? \.\.\. (ok|FAILED|ignored)\b`)
	cargoDoc    = lazy(`^(.+?) - (.*?) ?\(line \d+\)$`)

	surefireFailure = lazy(`^(?:\[ERROR\] )?(?:([^\s(]+)\(([\w$]+\.[\w.$]+)\)|([\w.$]+)\.(\S.*?)) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$`)
	gradleTest      = lazy(`^(\S.* > .*) (PASSED|FAILED|SKIPPED)$`)
	gradleSummary   = lazy(`^\d+ tests? completed, `)
	junit4Failure   = lazy(`^\d+\) (.+)\(([\w.$]+)\)$`)
	junit5Entry     = lazy(`^([ │|]*)(?:[├└]─|[+']--) (.*?) (✔|✘|↷|■|\[(?:OK|X|S|A)\])(?: .*)?$`)
	junit5Summary   = lazy(`^\[ +\d+ tests \w+ +\]$`)
)

// withoutGoJSON turns the events of go test -json into what -v prints, a package at a time.
func withoutGoJSON(lines []string) []string {
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, `"Action":`) }) {
		return lines
	}
	var out []string
	printed := map[string][]string{}
	for _, line := range lines {
		var event struct{ Action, Package, Test, Output string }
		switch {
		case !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &event) != nil || event.Action == "" || event.Package == "":
			out = append(out, line)
		case event.Test != "" || outcomeOf(event.Action) == unknown || event.Action == "run":
			printed[event.Package] = append(printed[event.Package], event.Output)
		default:
			out = append(out, strings.Split(strings.Join(printed[event.Package], ""), "\n")...)
			delete(printed, event.Package)
		}
	}
	return out
}

func readGo(r *run, body, rest []string) int {
	m := goPackage(rest[0])
	o, pkg := outcomeOf(strings.TrimSpace(m[1])), m[2]
	for _, result := range goResult.all(body) {
		r.add(outcomeOf(result[1]), pkg, result[2])
	}
	switch {
	case o == passed && strings.HasSuffix(rest[0], "[no tests to run]"):
		r.add(skipped, pkg)
	case o == failed && r.Count.Failed == 0, r.Count == Count{}:
		r.add(o, pkg)
	}
	// A package that exits before its tests is "ok" too, but never says PASS.
	r.Finished = o == failed || !r.goVerbose || slices.ContainsFunc(body, func(line string) bool { return strings.HasSuffix(line, "PASS") })
	return 0
}

func readCargo(r *run, body, rest []string) int {
	var target string
	for _, line := range body {
		if m := cargoTarget(line); m != nil {
			target = m[1]
		} else if m := cargoTest(line); m != nil {
			parts := append([]string{target}, strings.Split(m[1], "::")...)
			if doc := cargoDoc(m[1]); doc != nil {
				parts = []string{doc[1], "doc[" + doc[2] + "]"}
			}
			r.add(outcomeOf(m[2]), parts...)
		}
	}
	r.settle(numberFirst(rest[0]))
	return 0
}

func readSurefire(r *run, body, rest []string) int {
	for _, m := range surefireFailure.all(body) {
		r.add(failed, m[2]+m[3], m[1]+m[4])
	}
	r.settle(wordFirst(rest[0]))
	return 0
}

// readGradle finds counts only after a failure, and passes only if the build logs them.
func readGradle(r *run, body, _ []string) int {
	for _, m := range gradleTest.all(body) {
		r.add(outcomeOf(m[2]), strings.Split(m[1], separator)...)
	}
	if i := slices.IndexFunc(body, func(line string) bool { return gradleSummary(line) != nil }); i >= 0 && r.Count.Passed == 0 {
		r.settle(numberFirst(strings.Replace(body[i], " completed", ",", 1)))
	}
	return 0
}

func readJUnit4(r *run, body, rest []string) int {
	for _, m := range junit4Failure.all(body) {
		r.add(failed, m[2], m[1])
	}
	if strings.HasPrefix(rest[0], "OK") {
		r.settle(numberFirst(rest[0]))
	} else {
		r.settle(wordFirst(rest[0]))
	}
	return 0
}

func readJUnit5(r *run, body, rest []string) int {
	var tree outline
	entries := junit5Entry.all(body)
	for i, m := range entries {
		indent := utf8.RuneCountInString(m[1])
		// The first level is the engine.
		if parts := tree.enter(indent, m[2])[1:]; len(parts) > 0 && (i+1 == len(entries) || utf8.RuneCountInString(entries[i+1][1]) <= indent) {
			r.add(outcomeOf(m[3]), parts...)
		}
	}
	const summaryLines = 13
	r.settle(numberFirst(strings.Join(slices.Concat(junit5Summary.all(rest[:min(len(rest), summaryLines)])...), "\n")))
	return 0
}
