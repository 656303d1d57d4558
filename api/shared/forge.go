package shared

// CommitState is what a commit status says.
// +kubebuilder:validation:Enum=Pending;Success;Failure;Withheld
type CommitState = string

// The states of a commit status.
const (
	CommitPending CommitState = "Pending"
	CommitSuccess CommitState = "Success"
	CommitFailure CommitState = "Failure"
	// CommitWithheld means that no status was set, because the lane's ref is neither the default branch
	// nor in forge.branches, or because on GitLab the status would replace the project's own pipeline.
	CommitWithheld CommitState = "Withheld"
)

// CommitStatus is the commit status lanekeeper/gate that a lane has set on the forge.
type CommitStatus struct {
	// Commit that it is set on.
	// +kubebuilder:validation:MaxLength=64
	Commit string `json:"commit"`

	// State is the value that was set, or Withheld if none was.
	State CommitState `json:"state"`

	// Description gives the reason.
	// +kubebuilder:validation:MaxLength=140
	Description string `json:"description"`
}

// PullRequestSettings are a contract's wishes for its pull requests.
type PullRequestSettings struct {
	// Labels are added when a pull request is opened.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=50
	// +listType=atomic
	// +optional
	Labels []string `json:"labels,omitempty"`

	// Reviewers are asked for a review when a pull request is opened. Each is a login, or ORGANISATION/TEAM.
	// +kubebuilder:validation:MaxItems=15
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=atomic
	// +optional
	Reviewers []string `json:"reviewers,omitempty"`

	// Draft opens it as a draft, which a person marks as ready.
	// +optional
	Draft bool `json:"draft,omitempty"`

	// CloseIssue makes the merge close the issue in the lane's spec.context.issue.url. By default the pull
	// request only links it.
	// +optional
	CloseIssue bool `json:"closeIssue,omitempty"`
}

// PullState is whether a pull request is still open.
// +kubebuilder:validation:Enum=Open;Merged;Closed
type PullState string

// The states of a pull request.
const (
	PullOpen   PullState = "Open"
	PullMerged PullState = "Merged"
	PullClosed PullState = "Closed"
)

// PullRequest is a pull request, or a merge request on GitLab. A lane knows more than its address only
// under forge.until: Merged.
type PullRequest struct {
	// URL of its page.
	// +kubebuilder:validation:MaxLength=1024
	URL string `json:"url"`

	// Number is the one that the forge shows.
	Number int64 `json:"number"`

	// State is the one that the lane last read.
	// +optional
	State PullState `json:"state,omitempty"`

	// Revision is the one that its branch holds. The lane's own is newer while the agent has work to push.
	// +kubebuilder:validation:MaxLength=32
	// +optional
	Revision string `json:"revision,omitempty"`

	// Rounds counts the times that people sent the change back while it was open.
	// +optional
	Rounds int32 `json:"rounds,omitempty"`

	// Notes say what keeps it from being merged, and why an approval does not count.
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Notes []string `json:"notes,omitempty"`

	// MergeCommit is the commit that the merge put on the target branch.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	MergeCommit string `json:"mergeCommit,omitempty"`

	// MergedBy is the login of whoever merged it.
	// +kubebuilder:validation:MaxLength=255
	// +optional
	MergedBy string `json:"mergedBy,omitempty"`
}

// Foundation is another lane's unmerged work in a lane's base.
type Foundation struct {
	// Lane that published it.
	// +kubebuilder:validation:MaxLength=63
	Lane string `json:"lane"`

	// Branch that it is on.
	// +kubebuilder:validation:MaxLength=255
	Branch string `json:"branch"`

	// Commit that the lane published.
	// +kubebuilder:validation:MaxLength=64
	Commit string `json:"commit"`

	// PullRequest is the number of its pull request.
	// +optional
	PullRequest int64 `json:"pullRequest,omitempty"`
}
