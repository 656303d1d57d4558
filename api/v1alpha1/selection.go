package v1alpha1

// Scenario is a kind of change, and what that kind must prove. A check that no
// scenario or escalation names applies to every change.
type Scenario struct {
	// Name is what a lane declares in spec.scenario.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Checks that a change of this kind must pass.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Checks []Name `json:"checks,omitempty"`

	// Reviewers are the roles that must sign it off.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Reviewers []Name `json:"reviewers,omitempty"`

	// Plan, if present, makes a lane that declares this scenario start with a plan.
	// +optional
	Plan *PlanRule `json:"plan,omitempty"`

	// Skills of the team's directives that are put in the prompt.
	// +kubebuilder:validation:items:MaxLength=128
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Skills []string `json:"skills,omitempty"`

	// Guidance is given to the agent.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Guidance string `json:"guidance,omitempty"`
}

// PlanRule asks for a plan before any change.
type PlanRule struct {
	// Reviewer is a role that must sign the plan off.
	// +optional
	Reviewer Name `json:"reviewer,omitempty"`
}

// Escalation adds requirements based on the actual change.
// +kubebuilder:validation:XValidation:rule="has(self.scenarios) || has(self.checks) || has(self.reviewers)",message="an escalation must add scenarios, checks or reviewers"
type Escalation struct {
	// Name is shown as the reason why something applies.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// When says which changes escalate. Every condition that it sets must hold.
	When Trigger `json:"when"`

	// Scenarios whose checks and reviewers are added.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Scenarios []Name `json:"scenarios,omitempty"`

	// Checks that are added.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Checks []Name `json:"checks,omitempty"`

	// Reviewers that are added.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Reviewers []Name `json:"reviewers,omitempty"`
}

// Ownership is a condition on a change's owners in CODEOWNERS.
// +kubebuilder:validation:Enum=Crossed;Changed
type Ownership string

const (
	// OwnershipCrossed is a change to files that have no owner in common.
	OwnershipCrossed Ownership = "Crossed"
	// OwnershipChanged is a change to who owns what.
	OwnershipChanged Ownership = "Changed"
)

// Trigger describes a change.
// +kubebuilder:validation:MinProperties=1
type Trigger struct {
	// Paths holds if the change touches a matching file, in any letter case. Both sides of a rename count,
	// and so does a link in place of a directory that a pattern names.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Paths []Glob `json:"paths,omitempty"`

	// Ownership is a condition on CODEOWNERS. Crossed holds if the changed files that have owners have
	// none in common. Changed holds if a CODEOWNERS file is added or deleted, or its rules change. Owners
	// come from the first of .github/CODEOWNERS, CODEOWNERS, docs/CODEOWNERS and .gitlab/CODEOWNERS in the
	// base commit, and are compared by name; with no such file, Crossed never holds. At the root or in
	// docs/, the file is read as GitLab's if it has a section, or if the repository has no .github/ and
	// has .gitlab-ci.yml, .gitlab/, or a rule with an exclusion, a role or a nested group; otherwise as
	// GitHub's. A GitLab section that gives every owned file of the change the same owners does not keep
	// other sections from crossing. A link, or a file over 3 MiB, makes Crossed hold for every change, and
	// Changed for any edit to it.
	// +optional
	Ownership Ownership `json:"ownership,omitempty"`

	// DependenciesChanged holds if the change touches a manifest's dependencies or a lockfile. It also
	// holds for a submodule, any *.lock, and a manifest that Lanekeeper does not or cannot read, such as
	// mix.exs. In package.json and composer.json, layout and keys that choose no package, such as scripts,
	// are ignored. In other manifests, only line ends, blank lines and (except in XML, Gradle and Ruby)
	// whole-line comments are ignored.
	// +optional
	DependenciesChanged bool `json:"dependenciesChanged,omitempty"`

	// Expression is a condition in CEL on the variable change, and is type-checked at admission. change
	// has paths, additions, deletions and scenario; in lower case, owners (at the base), addedDependencies
	// and removedDependencies (of manifests, not lockfiles); and files, each with path, status (added,
	// modified or deleted), additions, deletions, and link for a symbolic link or submodule. A rename is a
	// deletion and an addition, and a binary file has no lines. PATH.glob(PATTERN) matches as paths does.
	// The condition also holds if the expression fails, depends on a file that cannot be read, or could
	// cost over 10 million CEL units on this change: many passes over 10,000 files fit, but not every
	// pair.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Expression string `json:"expression,omitempty"`
}
