package store

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"
)

// CopyTo puts every blob into another store, and returns how many there are. It
// may be repeated, and fails where the other store has other bytes under a name.
func (s *Store) CopyTo(ctx context.Context, other *Store) (int, error) {
	sizes, err := s.Sizes(ctx, formatVersion)
	if err != nil {
		return 0, err
	}
	copies, ctx := errgroup.WithContext(ctx)
	copies.SetLimit(8)
	for key, size := range sizes {
		copies.Go(func() error {
			sum, err := s.digest(ctx, key)
			if err == nil {
				err = s.Scan(ctx, key, func(content io.Reader) error { return other.Put(ctx, key, content, sum, size) })
			}
			if err != nil {
				return fmt.Errorf("copying %s: %w", key, err)
			}
			return nil
		})
	}
	return len(sizes), copies.Wait()
}
