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

	// Command of a Custom agent starts in the checkout, with LANE_BRIEF, LANE_ATTEMPT, LANE_PROMPT_FILE
	// and LANE_REPORT_FILE in its environment. For another harness it replaces the name of the CLI, and
	// may add arguments. The harness's arguments follow, so [claude, --effort, high] adds one flag.
	// +optional
	Command Command `json:"command,omitempty"`

	// Env is added to the contract's env, and takes precedence where both set a name.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// Model is the one model that the agent may call.
	// +optional
	Model *Model `json:"model,omitempty"`

	// StopRefusals is how many times in one attempt the agent is sent back to work when it tries to stop
	// while policy or a check fails. The default is 3. Calls of the tool verify do not count. A read-only
	// run, or an agent that has asked a question, is never sent back.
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

// Model names a model and says how to call it.
type Model struct {
	// Name is the model's ID, as its API knows it.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9@][-A-Za-z0-9_.:/@+]*$`
	Name string `json:"name"`

	// API is the protocol for calling the model. It defaults to the harness's, and must be set for a
	// Custom agent. Messages (ClaudeCode) sends the key as x-api-key, and allows POST to /v1/messages and
	// /v1/messages/count_tokens. Responses (Codex) allows /responses, /responses/compact and
	// /responses/input_tokens, and Chat (Cline) allows /chat/completions; both send a bearer token.
	// +optional
	API ModelAPI `json:"api,omitempty"`

	// BaseURL is the endpoint, written as for the API's own SDK. The default is https://api.anthropic.com
	// for Messages, and otherwise https://api.openai.com/v1.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	BaseURL string `json:"baseURL,omitempty"`

	// Credentials holds the API key. The agent never sees it. Without it, no key is sent. White space and
	// a byte-order mark around the key are dropped. If the provider repeats the key, it is redacted; a key
	// under 12 characters is redacted only in errors.
	// +optional
	Credentials *SecretKeyReference `json:"credentials,omitempty"`

	// Prices are used to compute cost. Each is for a million tokens, in a currency of your choice.
	// +optional
	Prices *Prices `json:"prices,omitempty"`
}

// Prices are for a million tokens, in a currency of your choice.
type Prices struct {
	// Input is the price of input tokens that were neither read from nor written to the provider's cache.
	Input Amount `json:"input"`

	// Output is the price of generated tokens.
	Output Amount `json:"output"`

	// CacheRead is the price of tokens read from the cache. It defaults to input.
	// +optional
	CacheRead Amount `json:"cacheRead,omitempty"`

	// CacheWrite is the price of tokens written to the cache. It defaults to input.
	// +optional
	CacheWrite Amount `json:"cacheWrite,omitempty"`
}
