// Package roster says which tests ran, from JUnit reports or from the output of the usual runners.
package roster

// Roster is the tests of one run. It is stored as JSON, for a later pod to compare with.
type Roster struct {
	// Runner is empty if nothing was recognised.
	Runner string `json:"runner,omitempty"`
	// Finished is set if the runner gave its closing summary.
	Finished bool `json:"finished,omitempty"`
	// Passed, Failed and Skipped hold the names that were given, sorted. Many runners give only some.
	Passed  []string `json:"passed,omitempty"`
	Failed  []string `json:"failed,omitempty"`
	Skipped []string `json:"skipped,omitempty"`
	// Count is complete even where the names are not.
	Count Count `json:"count"`
	// Silent holds the test files that were loaded and reported no test.
	Silent []string `json:"silent,omitempty"`
}

// Count is how many tests ended in each way.
type Count struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

// Read prefers the JUnit reports, if any can be read.
func Read(_ []byte, _ [][]byte, _ ...string) Roster { return Roster{} }

// Reports gives the patterns of the JUnit reports that a runner writes without being asked.
func Reports(_ string) []string { return nil }

// Naming returns a command that also names the tests that pass, where a flag does only that. Any other stays as it is.
func Naming(command []string) []string { return command }

// Loss is a test that passed before, and did not run now. Test is empty where only counts are known.
type Loss struct{ Test, What string }

// Lost compares two runs. kept names the tests that are known to live on under another name.
func Lost(_, _ Roster, _ []string) []Loss { return nil }
