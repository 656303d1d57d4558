package v1alpha1

// Risk is how much could go wrong.
// +kubebuilder:validation:Enum=Low;Medium;High
type Risk string

// The levels of risk.
const (
	RiskLow    Risk = "Low"
	RiskMedium Risk = "Medium"
	RiskHigh   Risk = "High"
)

// Plan is what the agent means to do. It can add requirements, and never removes one.
type Plan struct {
	// Summary of the approach.
	// +kubebuilder:validation:MaxLength=4096
	Summary string `json:"summary"`

	// Scenario is the kind of change, in the agent's judgement. It applies in addition to the declared
	// one.
	Scenario Name `json:"scenario"`

	// Risk in the agent's judgement.
	Risk Risk `json:"risk"`

	// Scope that the agent expects to change. The lane's own scope is what is enforced.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Scope []Glob `json:"scope,omitempty"`

	// Acceptance criteria, in addition to the lane's own.
	// +kubebuilder:validation:items:MaxLength=1024
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Acceptance []string `json:"acceptance,omitempty"`

	// Evidence that the change needs: names of checks, and "signoff/ROLE".
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Evidence []string `json:"evidence,omitempty"`
}
