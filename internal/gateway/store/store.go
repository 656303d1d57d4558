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
	"gocloud.dev/gcerrors"
)

// DefaultURL is where the gateway's Deployment mounts its volume.
const DefaultURL = "file:///var/lib/lanekeeper"

const contentType = "application/octet-stream"

// The ways in which a store refuses.
var (
	ErrNotFound = errors.New("no such blob is stored")
	ErrConflict = errors.New("other bytes are stored under this name")
	ErrDigest   = errors.New("the content does not match its digest")
	ErrTooLarge = errors.New("the content is over the size limit")
	ErrFull     = errors.New("the artifact store's disk is full: enlarge the gateway's volume or free space on it")
)

// Store is safe for concurrent use.
type Store struct {
	bucket *blob.Bucket
	create creator
	shared bool
	// tree is nil for a bucket.
	tree *tree
}

// creator stores the object that fill writes, whole or not at all. It fails with
// errExists if the name is taken.
type creator func(ctx context.Context, object string, fill func(io.Writer) error) error

var errExists = errors.New("the name is taken")

// Open opens a directory at a file:// URL, or a bucket at an s3:// URL.
func Open(ctx context.Context, address string) (*Store, error) {
	switch u, err := url.Parse(address); {
	case err == nil && u.Scheme == "file" && u.Host == "" && u.Path != "" && u.RawQuery == "":
		return openVolume(ctx, u.Path)
	case err == nil && u.Scheme == "s3" && u.Host != "":
		return openBucket(ctx, u)
	}
	return nil, fmt.Errorf("the store's URL must name a directory, as in %s, or a bucket, as in %s", DefaultURL, bucketExample)
}

// Shared reports whether other processes may write to the store too.
func (s *Store) Shared() bool { return s.shared }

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

// Scan hands a blob's content to use.
func (s *Store) Scan(ctx context.Context, key Key, use func(io.Reader) error) error {
	content, _, err := s.Get(ctx, key)
	if err != nil {
		return err
	}
	defer content.Close()
	return use(content)
}

// Read returns a whole blob.
func (s *Store) Read(ctx context.Context, key Key) (data []byte, err error) {
	err = s.Scan(ctx, key, func(content io.Reader) error {
		data, err = io.ReadAll(content)
		return err
	})
	return data, err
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

func (s *Store) each(ctx context.Context, prefix string, visit func(*blob.ListObject) error) error {
	// fileblob walks from the start for every page, so small pages take quadratic time.
	pageSize := 100_000
	if s.shared {
		pageSize = 1000 // all that S3 gives
	}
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

// Delete removes a blob, if it is there.
func (s *Store) Delete(ctx context.Context, key Key) error {
	if err := s.bucket.Delete(ctx, key.object()); err != nil && gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	if s.tree != nil {
		s.tree.prune(key)
	}
	return nil
}
