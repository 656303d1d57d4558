package protocol

// PodActivity is what the warden has seen of a run so far. It goes to the journal
// while the run lasts, so that little is lost with the pod, and ends in the report.
type PodActivity struct {
	Usage ModelUsage `json:"usage,omitzero"`
	// Denials are tool calls that policy refused.
	Denials Tally `json:"denials,omitzero"`
	// Refusals are connections that the gateway refused.
	Refusals Tally `json:"refusals,omitzero"`
}

// ModelUsage is what was asked of a model.
type ModelUsage struct {
	Requests int64 `json:"requests,omitempty"`
	// InputTokens includes CachedTokens.
	InputTokens  int64 `json:"inputTokens,omitempty"`
	CachedTokens int64 `json:"cachedTokens,omitempty"`
	OutputTokens int64 `json:"outputTokens,omitempty"`
	CostMicros   int64 `json:"costMicros,omitempty"`
}
