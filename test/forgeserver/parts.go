package forgeserver

import (
	"encoding/json"
	"fmt"
)

// Part is the repository's one value of type T, which starts as zero. It holds what only one forge has.
func Part[T any](r *Repository) *T { return PullPart[T](r, 0) }

// PullPart is the same for one pull request.
func PullPart[T any](r *Repository, number int) *T {
	part := new(T)
	key := fmt.Sprintf("%T/%d", part, number)
	if known, ok := r.Parts[key].(*T); ok {
		return known
	}
	// It loses its type on the way between a Client and the Server.
	encoded, _ := json.Marshal(r.Parts[key])
	_ = json.Unmarshal(encoded, part)
	if r.Parts == nil {
		r.Parts = map[string]any{}
	}
	r.Parts[key] = part
	return part
}
