package match

import (
	"context"
	"iter"
	"regexp"

	"github.com/lanekeeper/lanekeeper/internal/audit"
)

// Lead is a lane's name or a key of the index, under which a change's record may be. It proves nothing.
type Lead struct{ Lane, Key string }

// A squash may indent or bullet the messages that it joins.
var laneTrailer = regexp.MustCompile(`\bLanekeeper-Lane: +[a-z0-9-]+/([a-z0-9][a-z0-9.-]{0,252})`)

// Leads come likeliest first, and each is worked out only when it is asked for.
func (c *Change) Leads(ctx context.Context) iter.Seq2[Lead, error] {
	return func(yield func(Lead, error) bool) {
		var leads []Lead
		for i := 1; i < len(c.Tip.Parents); i++ {
			leads = append(leads, Lead{Key: c.Tip.Parents[i]})
		}
		for _, m := range laneTrailer.FindAllStringSubmatch(c.Tip.Message, MaxCommits) {
			leads = append(leads, Lead{Lane: m[1]})
		}
		for _, lead := range append(leads, Lead{Key: c.Tip.Tree}) {
			if !yield(lead, nil) {
				return
			}
		}
		if err := c.load(ctx); err != nil {
			yield(Lead{}, err)
			return
		}
		for _, start := range c.starts {
			digests, err := c.repo.DigestPatch(ctx, start.ID, c.Tip.ID)
			if err != nil {
				yield(Lead{}, lacking(err))
				return
			}
			for _, key := range audit.PatchKeys(digests) {
				if !yield(Lead{Key: key}, nil) {
					return
				}
			}
		}
	}
}
