// Package roster says which tests ran, from JUnit reports or from the output of the usual runners.
package roster

import (
	"slices"
	"strings"
)

// Roster is the tests of one run. It is stored as JSON, for a later pod to compare with.
type Roster struct {
	// Runner is empty if nothing was recognised.
	Runner string `json:"runner,omitempty"`
	// Finished is set if the runner gave its closing summary.
	Finished bool `json:"finished,omitempty"`
	// Passed, Failed and Skipped hold the names that were given, sorted. Many runners give only some.
	// A name is the file, class or suites, then the test, joined by " > ". Two tests may share one.
	Passed  []string `json:"passed,omitempty"`
	Failed  []string `json:"failed,omitempty"`
	Skipped []string `json:"skipped,omitempty"`
	// Partial is set if some tests passed without being named.
	Partial bool `json:"partial,omitempty"`
	// Cut is set if the middle of the output was left out.
	Cut bool `json:"cut,omitempty"`
	// Count is complete even where the names are not.
	Count Count `json:"count"`
	// Silent holds the test files that were loaded and reported no test.
	Silent []string `json:"silent,omitempty"`
}

// NamesTests reports whether Passed has every test that passed. Without -v, go test names only packages.
func (r Roster) NamesTests() bool {
	return named(r) && len(r.Passed) > 0 && (r.Runner != "go" || slices.ContainsFunc(r.Passed, func(name string) bool { return strings.Contains(name, " > ") }))
}

// Count is how many tests ended in each way.
type Count struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

// Reports gives the patterns of the JUnit reports that a runner writes without being asked.
func Reports(runner string) []string {
	switch runner {
	case "maven":
		return []string{"**/target/surefire-reports/TEST-*.xml", "**/target/failsafe-reports/TEST-*.xml"}
	case "gradle":
		return []string{"**/build/test-results/**/TEST-*.xml"}
	}
	return nil
}
