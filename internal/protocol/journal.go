package protocol

import "strconv"

// A run's journal is a series of artifacts, numbered from 0 without gaps. It
// lets people follow a run, and outlives a pod that is lost.
const (
	// JournalPrefix is followed by a page's number.
	JournalPrefix = "journal-"
	// JournalNewest is no file: the gateway answers with the last page.
	JournalNewest = JournalPrefix + "newest"

	MaxJournalPages    = 4096
	MaxJournalPageSize = 1 << 20
)

// JournalPage is the news of a run since the page before.
type JournalPage struct {
	Version int `json:"version"`
	// Activity holds totals since the start of the run.
	Activity PodActivity `json:"activity,omitzero"`
	// Text continues the run's log, byte for byte. It may end within a character.
	Text []byte `json:"text,omitempty"`
	// Full is set on the page after which the journal takes no more text.
	Full bool `json:"full,omitempty"`
}

// JournalFile names a page among its run's files.
func JournalFile(page int) string { return JournalPrefix + strconv.Itoa(page) }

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
