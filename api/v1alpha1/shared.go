package v1alpha1

import "github.com/lanekeeper/lanekeeper/api/shared"

// The types that a lane's pods use too.
type (
	Artifact    = shared.Artifact
	Choice      = shared.Choice
	Coverage    = shared.Coverage
	Digest      = shared.Digest
	Document    = shared.Document
	Issue       = shared.Issue
	Overrides   = shared.Overrides
	PullRequest = shared.PullRequest
	Tallied     = shared.Tallied
	Tally       = shared.Tally
)
