package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"gocloud.dev/blob"
	"gocloud.dev/gcerrors"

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
	err = s.create(ctx, key, content, sum, limit)
	switch {
	case gcerrors.Code(err) == gcerrors.FailedPrecondition: // another upload ended first
		return s.compare(ctx, key, sum)
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}

func (s *Store) create(ctx context.Context, key Key, content io.Reader, sum string, limit int64) error {
	ctx, abort := context.WithCancel(ctx)
	defer abort()
	var file *os.File
	w, err := s.bucket.NewWriter(ctx, key.object(), &blob.WriterOptions{
		ContentType: "application/octet-stream",
		IfNotExist:  true,
		BeforeWrite: func(as func(any) bool) error {
			if !as(&file) {
				return errors.New("the bucket does not write to files")
			}
			return nil
		},
	})
	if err != nil {
		return err
	}
	// Evidence will cite the blob, so it must outlive a crash of the node, and
	// fileblob flushes neither the file nor its directory.
	if err = copyVerified(w, content, sum, limit); err == nil {
		err = file.Sync()
	}
	if err != nil {
		abort()
		_ = w.Close() // discards the upload, and reports only that it was aborted
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	return syncDir(filepath.Dir(file.Name()))
}

func syncDir(name string) error {
	dir, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func (s *Store) compare(ctx context.Context, key Key, sum string) error {
	stored, size, err := s.Get(ctx, key)
	if err != nil {
		return err
	}
	defer stored.Close()
	err = copyVerified(io.Discard, stored, sum, size)
	if errors.Is(err, ErrDigest) {
		return ErrConflict
	}
	return err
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
