package v1alpha1

import "github.com/lanekeeper/lanekeeper/api/shared"

// The types that a lane's pods use too.
type (
	Artifact            = shared.Artifact
	Choice              = shared.Choice
	CommitState         = shared.CommitState
	CommitStatus        = shared.CommitStatus
	Coverage            = shared.Coverage
	Digest              = shared.Digest
	Document            = shared.Document
	Glob                = shared.Glob
	Foundation          = shared.Foundation
	Issue               = shared.Issue
	Name                = shared.Name
	Moved               = shared.Moved
	Overrides           = shared.Overrides
	PullRequest         = shared.PullRequest
	PullRequestSettings = shared.PullRequestSettings
	PullState           = shared.PullState
	Safeguard           = shared.Safeguard
	Safeguards          = shared.Safeguards
	Scan                = shared.Scan
	ScanAllowance       = shared.ScanAllowance
	ScanPattern         = shared.ScanPattern
	Skip                = shared.Skip
	Tallied             = shared.Tallied
	Tally               = shared.Tally
)

// The states of a commit status.
const (
	CommitPending  = shared.CommitPending
	CommitSuccess  = shared.CommitSuccess
	CommitFailure  = shared.CommitFailure
	CommitWithheld = shared.CommitWithheld
)

// The states of a pull request.
const (
	PullOpen   = shared.PullOpen
	PullMerged = shared.PullMerged
	PullClosed = shared.PullClosed
)
