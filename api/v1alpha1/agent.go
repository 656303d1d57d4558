package v1alpha1

// Harness is the kind of program that an agent is.
// +kubebuilder:validation:Enum=ClaudeCode;Codex;Cline;Custom
type Harness string

// The harnesses.
const (
	HarnessClaudeCode Harness = "ClaudeCode"
	HarnessCodex      Harness = "Codex"
	HarnessCline      Harness = "Cline"
	// HarnessCustom runs any command.
	HarnessCustom Harness = "Custom"
)

// Agent is a program that changes a checkout.
// +kubebuilder:validation:XValidation:rule="self.harness != 'Custom' || has(self.command)",message="a Custom agent needs a command",fieldPath=".command"
// +kubebuilder:validation:XValidation:rule="self.harness == 'Custom' || has(self.model)",message="this harness needs a model",fieldPath=".model"
type Agent struct {
	// Name is what a lane asks for in spec.agent.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Harness is the kind of program: an agent CLI in the image, or Custom to run command.
	Harness Harness `json:"harness"`

	// Image replaces the contract's image for this agent.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// Command of a Custom agent starts in the checkout, with LANE_BRIEF,
	// LANE_ATTEMPT, LANE_PROMPT_FILE and LANE_REPORT_FILE in its environment. For
	// another harness it replaces the name of the CLI, and may add arguments.
	// +optional
	Command Command `json:"command,omitempty"`

	// Env adds to the contract's, and wins where both set a name.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// Model is the one model that the agent may call.
	// +optional
	Model *Model `json:"model,omitempty"`

	// StopRefusals is how often, in one attempt, the agent's "done" is refused
	// because policy or a check fails. The default is 3.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=8
	// +optional
	StopRefusals *int32 `json:"stopRefusals,omitempty"`
}

// ModelAPI is a protocol for calling models.
// +kubebuilder:validation:Enum=Messages;Responses;Chat
type ModelAPI string

// The model APIs.
const (
	// ModelAPIMessages is Anthropic's.
	ModelAPIMessages ModelAPI = "Messages"
	// ModelAPIResponses is OpenAI's.
	ModelAPIResponses ModelAPI = "Responses"
	// ModelAPIChat is OpenAI's Chat Completions, which many others also serve.
	ModelAPIChat ModelAPI = "Chat"
)

// Model is a model and the way to it.
type Model struct {
	// Name is the model's ID, as its API knows it.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9@][-A-Za-z0-9_.:/@+]*$`
	Name string `json:"name"`

	// API follows from the harness, and must be set for a Custom agent.
	// +optional
	API ModelAPI `json:"api,omitempty"`

	// BaseURL is as the API's own SDK takes it. The default is
	// https://api.anthropic.com for Messages, and otherwise https://api.openai.com/v1.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	BaseURL string `json:"baseURL,omitempty"`

	// Credentials holds the API key. The agent never sees it.
	// +optional
	Credentials *SecretKeyReference `json:"credentials,omitempty"`

	// Prices turn tokens into cost.
	// +optional
	Prices *Prices `json:"prices,omitempty"`
}

// Prices are those of a million tokens, in a currency of your choice.
type Prices struct {
	// Input is the price of tokens that no cache was involved in.
	Input Amount `json:"input"`

	// Output is the price of generated tokens.
	Output Amount `json:"output"`

	// CacheRead defaults to input.
	// +optional
	CacheRead Amount `json:"cacheRead,omitempty"`

	// CacheWrite defaults to input.
	// +optional
	CacheWrite Amount `json:"cacheWrite,omitempty"`
}
