package protocol

import "slices"

// Activity is what the warden has seen of a run so far. It goes to the journal
// while the run lasts, so that little is lost with the pod, and ends in the report.
type Activity struct {
	Usage Usage `json:"usage,omitzero"`
	// Denials are tool calls that policy refused.
	Denials Tally `json:"denials,omitzero"`
	// Refusals are connections that the gateway refused.
	Refusals Tally `json:"refusals,omitzero"`
}

// Usage is what was asked of a model.
type Usage struct {
	Requests int64 `json:"requests,omitempty"`
	// InputTokens includes CachedTokens.
	InputTokens  int64 `json:"inputTokens,omitempty"`
	CachedTokens int64 `json:"cachedTokens,omitempty"`
	OutputTokens int64 `json:"outputTokens,omitempty"`
	CostMicros   int64 `json:"costMicros,omitempty"`
}

// MaxTallied is how many different things a Tally names.
const MaxTallied = 16

// Tally counts how often each of some things happened.
type Tally struct {
	Total int64 `json:"total,omitempty"`
	// Items holds the first MaxTallied. The rest count only in Total.
	Items []Tallied `json:"items,omitempty"`
}

// Tallied is a rule or a destination, and how often it was met.
type Tallied struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Add returns the tally with n more of name.
func (t Tally) Add(name string, n int64) Tally {
	t.Total, t.Items = t.Total+n, slices.Clone(t.Items)
	if i := slices.IndexFunc(t.Items, func(item Tallied) bool { return item.Name == name }); i >= 0 {
		t.Items[i].Count += n
	} else if len(t.Items) < MaxTallied {
		t.Items = append(t.Items, Tallied{Name: name, Count: n})
	}
	return t
}
