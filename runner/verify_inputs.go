package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// digestInputs returns each check's inputs digest by its name, from one pass over the work's files.
func (w *warden) digestInputs(ctx context.Context, checks ...protocol.ResolvedCheck) (map[string]string, error) {
	hashes := make([]*inputsHash, len(checks))
	for i, check := range checks {
		hashes[i] = newInputsHash(check.Definition, w.Work.Base, check.Inputs)
	}
	if err := w.repo.EachFile(ctx, cmp.Or(w.Work.Tree, w.Work.Base), func(f git.File) {
		for _, h := range hashes {
			h.add(f)
		}
	}); err != nil {
		return nil, err
	}
	digests := map[string]string{}
	for i, check := range checks {
		digests[check.Name] = hashes[i].digest()
	}
	return digests, nil
}

// inputsHash covers a definition, the base, and the files that match inputs.
// If none does, it covers all: a misspelt pattern must not keep a pass for ever.
type inputsHash struct {
	hash.Hash
	head     string
	patterns *glob.Set
	matched  bool
}

func newInputsHash(definition, base string, inputs []string) *inputsHash {
	h := &inputsHash{Hash: sha256.New(), head: definition + "\x00" + base + "\x00", patterns: glob.Granting(inputs...)}
	h.restart()
	return h
}

func (h *inputsHash) restart() {
	h.Reset()
	fmt.Fprint(h, h.head)
}

func (h *inputsHash) add(f git.File) {
	matches := h.patterns.Has(f.Path)
	if matches && !h.matched {
		h.matched = true
		h.restart()
	}
	if matches || !h.matched {
		fmt.Fprintf(h, "%s %s %s\x00", f.Mode, f.ID, f.Path)
	}
}

func (h *inputsHash) digest() string { return digest.Sum(h.Hash) }

// withoutNeededReuse makes a check run, although it could be reused, if a later
// one that does run may need its output.
func withoutNeededReuse(checks []protocol.ResolvedCheck, inputs map[string]string) []protocol.ResolvedCheck {
	checks = slices.Clone(checks)
	var needed []string
	for i, check := range slices.Backward(checks) {
		if slices.Contains(needed, check.Name) {
			checks[i].Reusable = nil
		}
		if checks[i].Reusable[inputs[check.Name]] == "" {
			needed = append(needed, check.After...)
		}
	}
	return checks
}
