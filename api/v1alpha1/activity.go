package v1alpha1

// Activity is what pods used, and which of their tool calls and connections were refused.
type Activity struct {
	// Usage is the time, requests, tokens and cost used. It lags a running agent by a few seconds.
	// +optional
	Usage Usage `json:"usage,omitzero"`

	// Denials counts the agent's tool calls that policy refused, by rule.
	// +optional
	Denials Tally `json:"denials,omitzero"`

	// EgressRefusals counts the connections that the gateway refused, by destination.
	// +optional
	EgressRefusals Tally `json:"egressRefusals,omitzero"`
}

// Usage is the time, requests, tokens and cost used.
type Usage struct {
	// Seconds is the running time of the pods of the agent and the checks.
	// +optional
	Seconds int64 `json:"seconds,omitempty"`

	// Requests counts the calls that the model answered. It includes those answered with HTTP 400 and
	// those that the agent abandoned. Calls that only count tokens are free and unlimited.
	// +optional
	Requests int64 `json:"requests,omitempty"`

	// InputTokens includes cachedTokens and tokens written to the cache. Where the provider reports no
	// count, every 3 bytes of the request count as a token, plus the run's largest conversation if the
	// request continues one that the provider holds.
	// +optional
	InputTokens int64 `json:"inputTokens,omitempty"`

	// CachedTokens are the input tokens that were read from the provider's cache.
	// +optional
	CachedTokens int64 `json:"cachedTokens,omitempty"`

	// OutputTokens counts the tokens that the model generated. It includes reasoning and server-side
	// compaction. Where the provider reports no count, every 3 bytes of text and tool arguments count as a
	// token, and reasoning that was never sent is missed.
	// +optional
	OutputTokens int64 `json:"outputTokens,omitempty"`

	// Cost of the tokens, where the contract gives prices. It is rounded up to a millionth for each run,
	// and has no surcharge for a long context, a faster tier or a longer-lived cache.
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
