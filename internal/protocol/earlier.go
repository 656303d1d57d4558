package protocol

import "fmt"

// EarlierChange is the name under which a lane's pods read the work of the lane that it continues.
// No run has the sequence 0, so nothing can be stored there.
const EarlierChange = "0/earlier.bundle"

// EarlierLaneReport is the same for the report of the i-th of the lanes that it goes on from.
func EarlierLaneReport(i int) string { return fmt.Sprintf("0/earlier-%d.md", i) }

// FinishedWork is the work of a finished lane, for a new one to start from.
type FinishedWork struct {
	Lane string `json:"lane"`
	// Branch is where it was published, and Commit where the lane left that. Both may be empty.
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Work is the lane's last. Unpublished is set if Commit does not hold it.
	Work        Work `json:"work"`
	Unpublished bool `json:"unpublished,omitempty"`
	// After holds the commits of other lanes that are in Work's base.
	After []string `json:"after,omitempty"`
}

// Unmerged is what a lane published, and may still wait to be merged.
type Unmerged struct {
	Branch string `json:"branch"`
	Commit string `json:"commit"`
	// Ref is the lane's, and Roots are the commits of it that the lane built on.
	Ref   string   `json:"ref,omitempty"`
	Roots []string `json:"roots,omitempty"`
	// Proposed is set if it has had a pull request.
	Proposed bool `json:"proposed,omitempty"`
}

// MaxAfter bounds how many lanes' commits one base merges.
const MaxAfter = 8

// Chapter tells an agent of one of the lanes that its own goes on from.
type Chapter struct {
	Text   string    `json:"text"`
	Report *Artifact `json:"report,omitempty"`
}

// Story is what a pull request tells of other lanes.
type Story struct {
	// Earlier are the lanes that this one goes on from, oldest first. Omitted more followed the first.
	Earlier []Request `json:"earlier,omitempty"`
	Omitted int       `json:"omitted,omitempty"`
	// StandsOn is the unmerged work in the base.
	StandsOn []Foundation `json:"standsOn,omitempty"`
}

// Request is a lane's brief, with its acceptance criteria.
type Request struct {
	Lane string `json:"lane"`
	Text string `json:"text"`
}
