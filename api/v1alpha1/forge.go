package v1alpha1

// ForgeType is the kind of service that hosts a repository.
// +kubebuilder:validation:Enum=GitHub;GitLab;Gitea
type ForgeType string

// The forges.
const (
	ForgeGitHub ForgeType = "GitHub"
	ForgeGitLab ForgeType = "GitLab"
	ForgeGitea  ForgeType = "Gitea"
)

// ConditionWorkflowsWritable is False if GitHub is known to refuse a change to .github/workflows from the lane's credentials.
const ConditionWorkflowsWritable = "WorkflowsWritable"

// Forge is the service around a repository, with its pull requests and issues.
type Forge struct {
	// Type of the forge. GitHub includes GitHub Enterprise.
	Type ForgeType `json:"type"`

	// URL of the forge's API, such as https://git.example.com/api/v4. The default is api.github.com, or
	// /api/v3, /api/v4 or /api/v1 on the repository's host.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	URL string `json:"url,omitempty"`

	// Credentials names a Secret with token, or with a GitHub App's app-id, private-key and, optionally,
	// installation-id. The default is the password that git pushes with. The Secret may also have ca.crt.
	// Where git has no password for an https:// repository, it uses this token or the App's.
	// +optional
	Credentials *SecretReference `json:"credentials,omitempty"`

	// ReadCredentials is used before a lane publishes. The default is credentials or, if
	// the repository has pushCredentials, the password that git fetches with.
	// +optional
	ReadCredentials *SecretReference `json:"readCredentials,omitempty"`

	// Branches lists the target branches, besides the default branch, for which a lane may set the commit
	// status to success. In a name, * stands for anything but a slash. A status set for one branch also
	// shows in pull requests into the others, so list only branches that are protected alike.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=atomic
	// +optional
	Branches []string `json:"branches,omitempty"`

	// Pipelines is for GitLab. None declares that the project runs no pipeline for merge requests, so a
	// lane may set its commit status where there is no pipeline. By default, it does that only in a
	// project without CI.
	// +optional
	Pipelines Pipelines `json:"pipelines,omitempty"`

	// PullRequest holds settings for the pull requests that lanes open.
	// +optional
	PullRequest PullRequestSettings `json:"pullRequest,omitzero"`

	// Until says when a lane ends. With Opened, the default, it opens its pull request once it is signed
	// off, and ends. With Merged, it opens it once the checks have passed, takes reviews and failed builds
	// from there, and ends when the pull request is merged or closed.
	// +optional
	Until Until `json:"until,omitempty"`

	// Merge lets Lanekeeper merge the verified commit in this way, once every requirement is met and the
	// forge's own rules allow it. Rebase squashes a branch that has merge commits. By default a person merges. It needs until: Merged.
	// +optional
	Merge MergeMethod `json:"merge,omitempty"`

	// BuildRepairs is how often the agent is asked to repair a required build that fails on the pull
	// request. The default is 2. A retry renews it.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=10
	// +optional
	BuildRepairs *int32 `json:"buildRepairs,omitempty"`

	// Roles says whose approval on the forge is a sign-off. It needs until: Merged.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	Roles []ForgeRole `json:"roles,omitempty"`

	// Users gives the name in the cluster of each login. An approval by a login that is not here does not
	// count, because it could be a requester's.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=login
	// +optional
	Users []ForgeUser `json:"users,omitempty"`
}

// Until is the event on the forge with which a lane ends.
// +kubebuilder:validation:Enum=Opened;Merged
type Until string

// The values of Until.
const (
	UntilOpened Until = "Opened"
	UntilMerged Until = "Merged"
)

// MergeMethod is how a pull request's commits join its target branch.
// +kubebuilder:validation:Enum=Merge;Squash;Rebase
type MergeMethod string

// ForgeRole names the people on a forge who hold a role.
type ForgeRole struct {
	// Name is a role that a rule requires, or maintainer.
	Name Name `json:"name"`

	// Users are logins on the forge.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=atomic
	// +optional
	Users []string `json:"users,omitempty"`

	// Teams are each ORGANISATION/TEAM, or a group's full path on GitLab. The forge's token must be able to
	// read their members.
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=255
	// +listType=atomic
	// +optional
	Teams []string `json:"teams,omitempty"`
}

// ForgeUser gives a login's name in the cluster.
type ForgeUser struct {
	// Login is the name on the forge, or * for all that are not listed.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	Login string `json:"login"`

	// User is the name in the cluster. A * in it stands for the login, as in *@example.com.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	User string `json:"user"`
}

// Pipelines says whether a merge request gets a pipeline of the project's own.
// +kubebuilder:validation:Enum=Detect;None
type Pipelines string

// The values of Pipelines.
const (
	PipelinesDetect Pipelines = "Detect"
	PipelinesNone   Pipelines = "None"
)

// Asker is a person with an account on a forge.
type Asker struct {
	// Login is their name on the forge.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=255
	Login string `json:"login"`

	// User is their name in the cluster, if that is known.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	User string `json:"user,omitempty"`
}
