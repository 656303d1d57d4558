package protocol

import "github.com/lanekeeper/lanekeeper/api/shared"

// ForgeAccess says how to reach the service around a repository.
type ForgeAccess struct {
	// Type is as the contract spells it.
	Type string `json:"type"`
	// URL is that of the API, if the contract gives one.
	URL string `json:"url,omitempty"`
	// Secret is mounted at ForgeSecretDir. Without one, the repository's password is the token.
	Secret string `json:"secret,omitempty"`
	// Branches are patterns for those, besides the default one, against which a status may be earned.
	Branches []string `json:"branches,omitempty"`
	// NoPipelines is the contract's word that a merge request gets no pipeline of the project's own.
	NoPipelines bool `json:"noPipelines,omitempty"`
	// Workflows is set for a prepare pod that has the credentials which will push to GitHub.
	Workflows *WorkflowsTask `json:"workflows,omitempty"`
}

// WorkflowsTask asks whether GitHub would refuse a change to its workflows from the pod's own credentials.
type WorkflowsTask struct {
	// InScope makes that an obstacle, since the lane is meant to change one.
	InScope bool `json:"inScope,omitempty"`
}

// MaxDescriptionSize is GitHub's limit for a commit status.
const MaxDescriptionSize = 140

// WantedStatus is what a commit status is to say. The CommitStatus that is set is a failure
// all the same, if the commit would bring more into its branch than was verified.
type WantedStatus struct {
	State       CommitState `json:"state"`
	Description string      `json:"description"`
	// Ref is the lane's. The change is to merge into it or, unless it is a branch, into the default branch.
	Ref string `json:"ref,omitempty"`
	// PassedDependencies are the commits of dependencies whose own status was a success.
	PassedDependencies []string `json:"vouched,omitempty"`
}

// StatusTask sets the status of a commit that the host already has.
type StatusTask struct {
	Repository RepositoryAccess `json:"repository"`
	// Commit is empty if a publish pod gave no answer. Pushed then says how to find it.
	Commit  string       `json:"commit"`
	Pushed  *Pushed      `json:"pushed,omitempty"`
	Verdict WantedStatus `json:"verdict"`
	// Pull is set for a lane that stays with its pull request.
	Pull *PullTask `json:"pull,omitempty"`
}

// Pushed is a commit that may or may not be on the host.
type Pushed struct {
	Branch   string `json:"branch"`
	Revision string `json:"revision"`
	// After is the commit that it would follow on the branch.
	After string `json:"after"`
}

// RevisionTrailer is followed by the revision, in the message of a published commit.
const RevisionTrailer = "Lanekeeper-Revision: "

// Proposal is what a pull request tells, besides the agent's own account.
type Proposal struct {
	Verdict      WantedStatus `json:"verdict"`
	Brief        string       `json:"brief"`
	Requirements []Standing   `json:"requirements"`
	// Moved has a clause for each way in which the change alters its tests or what its checks run.
	Moved []string `json:"moved,omitempty"`
	// MovedDiff is the start of the diff of the base's tests that no longer hold.
	MovedDiff string `json:"movedDiff,omitempty"`
	// Acceptance holds the lane's own criteria.
	Acceptance []string `json:"acceptance,omitempty"`
	// Issue is the address of the lane's issue. IssueNumber is set only if that is one of this repository's.
	Issue       string `json:"issue,omitempty"`
	IssueNumber string `json:"issueNumber,omitempty"`
	// Settings are the contract's.
	Settings shared.PullRequestSettings `json:"settings,omitzero"`
	// Story tells of the lanes that this one goes on from, or stands on.
	Story Story `json:"story,omitzero"`
	// Cost is a sentence.
	Cost string `json:"cost"`
}

// Standing is how a requirement was met, or that it is skipped or still awaited.
type Standing struct {
	Name  string `json:"name"`
	State string `json:"state"`
	// Detail is the first line of the Evidence, or why there is none.
	Detail string `json:"detail"`
	// By is who signed off or bypassed.
	By string `json:"by,omitempty"`
}
