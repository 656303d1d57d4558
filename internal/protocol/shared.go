package protocol

import "github.com/lanekeeper/lanekeeper/api/shared"

// The types that are the API's own. One that is resolved from the API's, with other fields, has another name.
type (
	Artifact            = shared.Artifact
	Choice              = shared.Choice
	CommitState         = shared.CommitState
	CommitStatus        = shared.CommitStatus
	Coverage            = shared.Coverage
	Document            = shared.Document
	Foundation          = shared.Foundation
	Issue               = shared.Issue
	Moved               = shared.Moved
	Overrides           = shared.Overrides
	PullRequest         = shared.PullRequest
	PullRequestSettings = shared.PullRequestSettings
	PullState           = shared.PullState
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
