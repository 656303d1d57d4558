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
