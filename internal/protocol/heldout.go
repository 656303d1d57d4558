package protocol

import "strconv"

// HeldOutSecretDir is where the Secret of one of CheckoutTask.HeldOut is mounted.
func HeldOutSecretDir(position int) string {
	return "/var/run/lanekeeper/held-out/" + strconv.Itoa(position)
}

// HeldOutSource says where a check's held-out tests are.
type HeldOutSource struct {
	Check      string           `json:"check"`
	Repository RepositoryAccess `json:"repository"`
	Ref        string           `json:"ref,omitempty"`
	Paths      []string         `json:"paths"`
}

// HeldOutTests are a check's, as the lane has pinned them. They are an artifact of
// the lane's own and in no snapshot, so no other pod's git ever holds them.
type HeldOutTests struct {
	Check string `json:"check"`
	// Commit is where they came from, and Tree has only them.
	Commit string `json:"commit"`
	Tree   string `json:"tree"`
	// Bundle holds Tree.
	Bundle Artifact `json:"bundle"`
}

// HeldOutOf returns the zero value for a check that has none.
func HeldOutOf(pinned []HeldOutTests, check string) HeldOutTests {
	for _, tests := range pinned {
		if tests.Check == check {
			return tests
		}
	}
	return HeldOutTests{}
}
