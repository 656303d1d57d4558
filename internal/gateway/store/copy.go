package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/digest"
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
			hash := sha256.New()
			err := s.read(ctx, key, func(content io.Reader) error {
				_, err := io.Copy(hash, content)
				return err
			})
			if err == nil {
				err = s.read(ctx, key, func(content io.Reader) error { return other.Put(ctx, key, content, digest.Sum(hash), size) })
			}
			if err != nil {
				return fmt.Errorf("copying %s: %w", key, err)
			}
			return nil
		})
	}
	return len(sizes), copies.Wait()
}

func (s *Store) read(ctx context.Context, key Key, use func(io.Reader) error) error {
	content, _, err := s.Get(ctx, key)
	if err != nil {
		return err
	}
	defer content.Close()
	return use(content)
}
