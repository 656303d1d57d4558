package client

import (
	"context"
	"errors"
	"iter"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Journal reads the pages that a run has published so far, from the given one on.
func (s *Store) Journal(ctx context.Context, sequence int32, from int) iter.Seq2[protocol.JournalPage, error] {
	return func(yield func(protocol.JournalPage, error) bool) {
		for number := from; ; number++ {
			page, err := s.Client.JournalPage(ctx, sequence, number)
			if errors.Is(err, gatewayclient.ErrNotFound) || !yield(page, s.Advise(err)) || err != nil {
				return
			}
		}
	}
}
