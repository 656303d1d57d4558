package protocol

import "github.com/lanekeeper/lanekeeper/api/shared"

// The types that are the API's own. The others here are resolved from the API's, or frozen because digests cover them.
type (
	Artifact    = shared.Artifact
	Choice      = shared.Choice
	Coverage    = shared.Coverage
	Document    = shared.Document
	Issue       = shared.Issue
	Overrides   = shared.Overrides
	PullRequest = shared.PullRequest
	Tallied     = shared.Tallied
	Tally       = shared.Tally
)
