package v1alpha1

// Harness is the kind of program that an agent is.
// +kubebuilder:validation:Enum=Custom
type Harness string

// HarnessCustom runs any command.
const HarnessCustom Harness = "Custom"

// Agent is a program that changes a checkout.
// +kubebuilder:validation:XValidation:rule="self.harness != 'Custom' || has(self.command)",message="a Custom agent needs a command",fieldPath=".command"
type Agent struct {
	// Name is what a lane asks for in spec.agent.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Harness is the kind of program. Custom runs command.
	Harness Harness `json:"harness"`

	// Image replaces the contract's image for this agent.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// Command starts in the checkout, with LANE_BRIEF, LANE_ATTEMPT,
	// LANE_PROMPT_FILE and LANE_REPORT_FILE in its environment.
	// +optional
	Command Command `json:"command,omitempty"`
}
