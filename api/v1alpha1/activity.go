package v1alpha1

// Activity is what pods spent, and what they were refused.
type Activity struct {
	// Usage is what was spent.
	// +optional
	Usage Usage `json:"usage,omitzero"`

	// Denials counts the agent's tool calls that policy refused, by rule.
	// +optional
	Denials Tally `json:"denials,omitzero"`

	// EgressRefusals counts the connections that the gateway refused, by destination.
	// +optional
	EgressRefusals Tally `json:"egressRefusals,omitzero"`
}

// Usage is what was spent.
type Usage struct {
	// Seconds is the running time of the pods of the agent and the checks.
	// +optional
	Seconds int64 `json:"seconds,omitempty"`

	// Requests counts the calls that the model answered.
	// +optional
	Requests int64 `json:"requests,omitempty"`

	// InputTokens includes cachedTokens.
	// +optional
	InputTokens int64 `json:"inputTokens,omitempty"`

	// CachedTokens are the input tokens that were read from the provider's cache.
	// +optional
	CachedTokens int64 `json:"cachedTokens,omitempty"`

	// OutputTokens are those that the model generated.
	// +optional
	OutputTokens int64 `json:"outputTokens,omitempty"`

	// Cost of the tokens, where the contract gives prices.
	// +optional
	Cost Amount `json:"cost,omitempty"`
}

// Plus adds another usage, times a factor of 1 or -1.
func (u Usage) Plus(factor int64, other Usage) Usage {
	return Usage{
		Seconds:      u.Seconds + factor*other.Seconds,
		Requests:     u.Requests + factor*other.Requests,
		InputTokens:  u.InputTokens + factor*other.InputTokens,
		CachedTokens: u.CachedTokens + factor*other.CachedTokens,
		OutputTokens: u.OutputTokens + factor*other.OutputTokens,
		Cost:         AmountOf(u.Cost.Micros() + factor*other.Cost.Micros()),
	}
}

// Tally counts how often each of some things happened.
type Tally struct {
	// Total counts them all.
	// +optional
	Total int64 `json:"total,omitempty"`

	// Items names the first 16.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Items []Tallied `json:"items,omitempty"`
}

// Tallied is one thing that was counted.
type Tallied struct {
	// Name of the rule, or the destination as HOST:PORT.
	// +kubebuilder:validation:MaxLength=320
	Name string `json:"name"`

	// Count is how often it was met.
	Count int64 `json:"count"`
}
