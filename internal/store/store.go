// Package store keeps write-once blobs, each verified against its digest.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/gcerrors"
)

// DefaultURL is where the gateway's Deployment mounts its volume.
const DefaultURL = "file:///var/lib/lanekeeper"

// The ways in which a store refuses.
var (
	ErrNotFound = errors.New("no such blob is stored")
	ErrConflict = errors.New("other bytes are stored under this name")
	ErrDigest   = errors.New("the content does not match its digest")
	ErrTooLarge = errors.New("the content is over the size limit")
	ErrFull     = errors.New("the artifact store's disk is full: enlarge the gateway's volume or free space on it")
)

// Store is safe for concurrent use. A directory must have one Store at a time:
// fileblob keeps writers of one name apart with a lock in the process.
type Store struct {
	bucket *blob.Bucket
}

// Open opens the store at a file:// URL, and removes the uploads that a killed
// process left unfinished.
func Open(ctx context.Context, address string) (*Store, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != fileblob.Scheme || u.Host != "" || u.Path == "" || u.RawQuery != "" {
		return nil, fmt.Errorf("the store's URL must name a directory, as in %s", DefaultURL)
	}
	bucket, err := fileblob.OpenBucket(u.Path, &fileblob.Options{
		CreateDir:   true,
		DirFileMode: 0o770,
		// A rename cannot cross from /tmp to the volume.
		NoTempDir: true,
		// With no second file beside it, a blob appears in one rename.
		Metadata: fileblob.MetadataDontWrite,
	})
	if err != nil {
		return nil, fmt.Errorf("opening the store at %s: %w", address, err)
	}
	s := &Store{bucket: bucket}
	if err := s.sweep(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("removing unfinished uploads from %s: %w", address, err), s.Close())
	}
	return s, nil
}

// Close releases the store.
func (s *Store) Close() error { return s.bucket.Close() }

// Get opens a blob and returns its size.
func (s *Store) Get(ctx context.Context, key Key) (io.ReadCloser, int64, error) {
	r, err := s.bucket.NewReader(ctx, key.object(), nil)
	if gcerrors.Code(err) == gcerrors.NotFound {
		return nil, 0, ErrNotFound
	}
	if err != nil {
		return nil, 0, err
	}
	return r, r.Size(), nil
}

// Has reports whether a blob is stored.
func (s *Store) Has(ctx context.Context, key Key) (bool, error) {
	return s.bucket.Exists(ctx, key.object())
}

// Sizes returns the size of each blob below a directory. It may fail while an
// upload into that directory ends.
func (s *Store) Sizes(ctx context.Context, dir Key) (map[Key]int64, error) {
	sizes := map[Key]int64{}
	err := s.each(ctx, string(dir)+"/", func(o *blob.ListObject) error {
		if key, ok := strings.CutSuffix(o.Key, blobSuffix); ok {
			sizes[Key(key)] = o.Size
		}
		return nil
	})
	return sizes, err
}

func (s *Store) sweep(ctx context.Context) error {
	return s.each(ctx, formatVersion+"/", func(o *blob.ListObject) error {
		if !unfinished.MatchString(o.Key) {
			return nil
		}
		return s.bucket.Delete(ctx, o.Key)
	})
}

func (s *Store) each(ctx context.Context, prefix string, visit func(*blob.ListObject) error) error {
	// fileblob walks from the start for every page, so small pages take quadratic time.
	const pageSize = 100_000
	for token := blob.FirstPageToken; len(token) > 0; {
		page, next, err := s.bucket.ListPage(ctx, token, pageSize, &blob.ListOptions{Prefix: prefix})
		if err != nil {
			return err
		}
		for _, o := range page {
			if err := visit(o); err != nil {
				return err
			}
		}
		token = next
	}
	return nil
}
