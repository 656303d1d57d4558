package integration

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

// Each row of the page must allow its figure, and refuse one more with an error that names it.
func TestDocumentedLimitsAreTheRealOnes(t *testing.T) {
	w := newWorkspace(t)
	repeated := func(spec, unit string) func(int) error {
		return func(n int) error { return w.try(fmt.Sprintf(spec, strings.Repeat(unit, n))) }
	}
	// The packages that own these test them at and past the limit.
	constant := func(limit int) func(int) error {
		return func(n int) error {
			if n > limit {
				return fmt.Errorf("the limit is %d", limit)
			}
			return nil
		}
	}
	limits := map[string]func(n int) error{
		"Brief": func(n int) error {
			lane := newLane(w.name)
			lane.Name, lane.Spec.Brief = fmt.Sprint("brief-", n), strings.Repeat("é", n)
			return w.author.Create(t.Context(), lane)
		},
		"`forbid` rules in a contract":  repeated(`policy: {forbid: [%s]}`, "{paths: [a]},"),
		"`require` rules in a contract": repeated(`policy: {require: [%s]}`, "{reviewer: a},"),
		"Patterns in a rule":            repeated(`policy: {forbid: [{paths: [%s]}]}`, "a,"),
		"Packages in a rule":            repeated(`policy: {forbid: [{dependencies: [%s]}]}`, "a,"),
		"`budget.attempts`":             func(n int) error { return w.try(fmt.Sprintf(`budget: {attempts: %d}`, n)) },

		"A lane's rules, commands and brief, compressed": constant(protocol.MaxEncodedTask),
		"New or changed files":                           constant(git.MaxChangedFiles),
		"One new or changed file":                        constant(git.MaxFileSize),
		"New and changed files together":                 constant(git.MaxChangeSize),
		"A change's patch":                               constant(protocol.MaxArtifactSize),
		"The base, packed and without history":           constant(protocol.MaxSnapshotSize),
		"Disk for fetching and packing it":               constant(protocol.MaxFetchSize),
		"All that one run stores, the base aside":        constant(protocol.MaxRunSize),
		"One log": constant(output.MaxLogSize),
	}

	table := manual.Block(t, "limits")
	for _, row := range regexp.MustCompile(`(?m)^\| (.+?) \| ([\d,]+) ?(\w*) \|`).FindAllStringSubmatch(table, -1) {
		try := limits[row[1]]
		if try == nil {
			t.Fatalf("nothing tests the limit of %q", row[1])
		}
		delete(limits, row[1])
		n, err := strconv.Atoi(strings.ReplaceAll(row[2], ",", ""))
		expect.NoError(t, err)
		n <<= map[string]int{"KiB": 10, "MiB": 20, "GiB": 30}[row[3]]
		t.Run(row[1], func(t *testing.T) {
			expect.NoError(t, try(n))
			expect.Error(t, try(n+1), strconv.Itoa(n))
		})
	}
	for name := range limits {
		t.Errorf("the page does not state the limit of %q", name)
	}
}
