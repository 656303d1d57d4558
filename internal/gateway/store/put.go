package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// Put streams content of at most limit bytes, whose digest must be sum, into
// the store. The same bytes again succeed, and other bytes are an ErrConflict.
// An upload that fails leaves no file.
func (s *Store) Put(ctx context.Context, key Key, content io.Reader, sum string, limit int64) error {
	exists, err := s.Has(ctx, key)
	if err != nil {
		return err
	}
	if exists {
		// A repeat writes nothing, so it succeeds on a full disk too.
		if err := copyVerified(io.Discard, content, sum, limit); err != nil {
			return err
		}
		return s.compare(ctx, key, sum)
	}
	err = s.create(ctx, key.object(), func(w io.Writer) error { return copyVerified(w, content, sum, limit) })
	switch {
	case errors.Is(err, errExists): // another upload ended first
		return s.compare(ctx, key, sum)
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}

// Keep stores data, unless the key has a blob already.
func (s *Store) Keep(ctx context.Context, key Key, data []byte) error {
	if err := s.Put(ctx, key, bytes.NewReader(data), digest.Of(data), int64(len(data))); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

func (s *Store) compare(ctx context.Context, key Key, sum string) error {
	stored, err := s.digest(ctx, key)
	if err == nil && stored != sum {
		return ErrConflict
	}
	return err
}

func (s *Store) digest(ctx context.Context, key Key) (string, error) {
	hash := sha256.New()
	err := s.Scan(ctx, key, func(content io.Reader) error {
		_, err := io.Copy(hash, content)
		return err
	})
	return digest.Sum(hash), err
}

func copyVerified(w io.Writer, r io.Reader, sum string, limit int64) error {
	hash := sha256.New()
	n, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(r, limit+1))
	switch {
	case err != nil:
		return err
	case n > limit:
		return ErrTooLarge
	case digest.Sum(hash) != sum:
		return ErrDigest
	}
	return nil
}

// CopyTo puts every blob into another store, and returns how many there are. It
// may be repeated, and fails where the other store has other bytes under a name.
func (s *Store) CopyTo(ctx context.Context, other *Store) (int, error) {
	sizes, err := s.Sizes(ctx, formatVersion)
	if err != nil {
		return 0, err
	}
	// These change, so a second copy would conflict with the first.
	maps.DeleteFunc(sizes, func(key Key, _ int64) bool { return key.Dir().Dir() == Watches.dir("") })
	copies, ctx := errgroup.WithContext(ctx)
	copies.SetLimit(8)
	for key, size := range sizes {
		copies.Go(func() error {
			sum, err := s.digest(ctx, key)
			if err == nil {
				err = s.Scan(ctx, key, func(content io.Reader) error { return other.Put(ctx, key, content, sum, size) })
			}
			if err != nil && !errors.Is(err, ErrNotFound) { // a running gateway deletes what it no longer needs
				return fmt.Errorf("copying %s: %w", key, err)
			}
			return nil
		})
	}
	return len(sizes), copies.Wait()
}
