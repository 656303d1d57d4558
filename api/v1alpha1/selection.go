package v1alpha1

// Name refers to a check, a scenario or a role.
// +kubebuilder:validation:MaxLength=40
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type Name string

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

// Escalation adds requirements by what the change really does.
// +kubebuilder:validation:XValidation:rule="has(self.scenarios) || has(self.checks) || has(self.reviewers)",message="an escalation must add scenarios, checks or reviewers"
type Escalation struct {
	// Name is shown as the reason why something applies.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// When says which changes escalate. All that it sets must hold.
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

// Ownership is a way in which a change meets CODEOWNERS.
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
	// Paths holds if the change touches one of them.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Paths []Glob `json:"paths,omitempty"`

	// Ownership is Crossed or Changed.
	// +optional
	Ownership Ownership `json:"ownership,omitempty"`

	// DependenciesChanged holds if the change touches a manifest's dependencies or a lockfile.
	// +optional
	DependenciesChanged bool `json:"dependenciesChanged,omitempty"`

	// Expression in CEL, over the variable change.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Expression string `json:"expression,omitempty"`
}

// Skip spares the checks from a change that cannot affect them, such as one to docs.
type Skip struct {
	// Name is shown as the reason why a check was skipped.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Paths must match every changed file, together with those of other skip rules.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Paths []Glob `json:"paths"`

	// Except names the checks that run all the same.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Except []Name `json:"except,omitempty"`
}

// Safeguard is a way in which a change could lower the bar for itself.
// +kubebuilder:validation:Enum=CI;CodeOwners;AgentInstructions;DeletedTests;Uncovered
type Safeguard string

// Safeguards ask for a sign-off when a change could lower the bar. All are on by default.
type Safeguards struct {
	// Reviewer gives these sign-offs, and those for definedBy. The default is maintainer.
	// +optional
	Reviewer Name `json:"reviewer,omitempty"`

	// Disable switches some of them off.
	// +kubebuilder:validation:MaxItems=5
	// +listType=atomic
	// +optional
	Disable []Safeguard `json:"disable,omitempty"`
}
