package cli

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/match"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// recordSource is a workspace's records.
type recordSource interface {
	Keys(ctx context.Context) ([]ed25519.PublicKey, error)
	Find(ctx context.Context, lane, key string) ([]audit.Reference, error)
	Envelope(ctx context.Context, ref audit.Reference) ([]byte, error)
}

// candidate is a record that a lead gave, as compared with the commit.
type candidate struct {
	match.Result
	ref    audit.Reference
	passed bool
}

// findLanded finds the records of a commit that no record names, by comparing it with those that it has leads to.
// The remark says how it compares, or why nothing was found.
func findLanded(ctx context.Context, records recordSource, dir, commit string) (found []audit.Reference, remark string, err error) {
	change, err := match.Open(ctx, dir, commit)
	if err != nil {
		return nil, fmt.Sprintf("A squash, merge or rebase is found only from a clone (--dir): %v", err), nil
	}
	defer change.Close()
	keys, err := records.Keys(ctx)
	if err != nil {
		return nil, "", err
	}
	var tried []candidate
	for lead, err := range change.Leads(ctx) {
		var refs []audit.Reference
		if err == nil {
			refs, err = records.Find(ctx, lead.Lane, lead.Key)
		}
		if err != nil {
			return nil, "", err
		}
		for _, ref := range refs {
			// Once a lane will do, only its other records are of interest.
			if best := bestOf(tried); slices.ContainsFunc(tried, func(c candidate) bool { return c.ref == ref }) || best.settles() && best.ref.Lane != ref.Lane {
				continue
			}
			tried = append(tried, compareRecord(ctx, records, keys, change, ref))
		}
		if bestOf(tried).settles() {
			break
		}
	}
	best := bestOf(tried)
	for _, c := range tried {
		if c.Likeness > match.Different && c.ref.Lane == best.ref.Lane {
			found = append(found, c.ref)
		}
	}
	if len(tried) > 0 {
		remark = fmt.Sprintf("Compared with lane %s, %s.", best.ref.Lane, best.Why)
	}
	if len(found) == 0 && len(tried) > 1 {
		remark += fmt.Sprintf(" %s did not match either.", text.Count(len(tried)-1, "other record"))
	}
	return found, remark, nil
}

// compareRecord takes a record that cannot be read or compared for another's, so that it hides no other.
func compareRecord(ctx context.Context, records recordSource, keys []ed25519.PublicKey, change *match.Change, ref audit.Reference) candidate {
	c := candidate{ref: ref}
	var statement *audit.Statement
	envelope, err := records.Envelope(ctx, ref)
	if err == nil {
		statement, _, err = audit.Verify(envelope, keys)
	}
	if err == nil {
		c.passed = statement.Predicate.Vouches() == nil
		c.Result, err = change.Compare(ctx, &statement.Predicate)
	}
	if err != nil {
		c.Result = match.Result{Why: "nothing can be said: " + err.Error()}
	}
	return c
}

func (c candidate) settles() bool { return c.Likeness == match.Same && c.passed }

// bestOf prefers the nearest, and then one that passed. A lane's newest record speaks for it, and comes first.
func bestOf(tried []candidate) (best candidate) {
	spoken := map[string]bool{}
	for i, c := range tried {
		if !spoken[c.ref.Lane] && (i == 0 || c.Likeness > best.Likeness || c.settles() && !best.settles()) {
			best = c
		}
		spoken[c.ref.Lane] = spoken[c.ref.Lane] || c.Likeness > match.Different
	}
	return best
}
