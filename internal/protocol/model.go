package protocol

// The model APIs, as the contract names them.
const (
	APIMessages  = "Messages"
	APIResponses = "Responses"
	APIChat      = "Chat"
)

// ResolvedModel is the one model that an agent may call.
type ResolvedModel struct {
	Name string `json:"name"`
	API  string `json:"api"`
	// BaseURL is as the API's SDK takes it: without /v1 for Messages, and with it for the others.
	BaseURL string      `json:"baseURL"`
	Key     SecretKey   `json:"key,omitzero"`
	Prices  MicroPrices `json:"prices,omitzero"`
	// Allowance is what remains of the lane's budget.
	Allowance Allowance `json:"allowance,omitzero"`
}

// SecretKey is one key of a Secret. The warden finds it at Path.
type SecretKey struct {
	Secret string `json:"secret"`
	Key    string `json:"key"`
}

// Path is where the kubelet mounts the key, in the warden alone.
func (k SecretKey) Path() string { return SecretsDir + "/" + k.Secret + "/" + k.Key }

// MicroPrices are in millionths of a currency unit, for a million tokens.
type MicroPrices struct {
	Input      int64 `json:"input"`
	Output     int64 `json:"output"`
	CacheRead  int64 `json:"cacheRead"`
	CacheWrite int64 `json:"cacheWrite"`
}

// Allowance bounds one run. Zero means no bound.
type Allowance struct {
	Requests int64 `json:"requests,omitempty"`
	// Tokens counts input and output together.
	Tokens     int64 `json:"tokens,omitempty"`
	CostMicros int64 `json:"costMicros,omitempty"`
}

// RegistryAccess is a package registry whose token the warden adds.
type RegistryAccess struct {
	URL   string    `json:"url"`
	Token SecretKey `json:"token"`
	// Username makes it basic authentication. Without one, the token is a bearer token.
	Username string `json:"username,omitempty"`
}
