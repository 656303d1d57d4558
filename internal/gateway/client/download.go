package client

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Get streams an artifact to w. The digest can be compared only at the end, so
// after an error the caller must discard what was written.
func (c *Client) Get(ctx context.Context, a protocol.Artifact, w io.Writer) error {
	return c.get(ctx, a, w, protocol.MaxArtifactSize)
}

// Read returns an artifact of at most limit bytes, or else ErrTooLarge.
func (c *Client) Read(ctx context.Context, a protocol.Artifact, limit int64) ([]byte, error) {
	var buf bytes.Buffer
	if err := c.get(ctx, a, &buf, min(limit, protocol.MaxArtifactSize)); err != nil {
		return nil, err
	}
	return buf.Bytes(), nil
}

// GetSnapshot streams a commit of the lane's repository to w. It has no digest
// to compare: git checks the objects against the commit's ID.
func (c *Client) GetSnapshot(ctx context.Context, commit string, w io.Writer) error {
	return doing("fetching snapshot "+commit, c.download(ctx, c.Lane.SnapshotPath, commit, w, protocol.MaxSnapshotSize))
}

func (c *Client) get(ctx context.Context, a protocol.Artifact, w io.Writer, limit int64) error {
	hash := sha256.New()
	if err := c.download(ctx, c.locateArtifact, a.Name, io.MultiWriter(w, hash), limit); err != nil {
		return fmt.Errorf("fetching artifact %s: %w", a.Name, err)
	}
	if got := digest.Sum(hash); got != a.Digest {
		return fmt.Errorf("artifact %s is not what was recorded: its digest is %s, not %s", a.Name, got, a.Digest)
	}
	return nil
}

// download gives w each byte once. Blobs never change, so after a broken
// transfer it skips what w already has.
func (c *Client) download(ctx context.Context, locate locator, name string, w io.Writer, limit int64) error {
	tooLarge := fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
	var written int64
	return c.request(ctx, http.MethodGet, locate, name, nil, func(resp *http.Response) error {
		if resp.ContentLength > limit {
			return tooLarge
		}
		body := connectionReader{resp.Body}
		if _, err := io.CopyN(io.Discard, body, written); err != nil {
			return err
		}
		n, err := io.Copy(w, io.LimitReader(body, limit-written+1))
		if written += n; written > limit {
			return tooLarge
		}
		return err
	})
}

// connectionReader marks its errors, since io.Copy does not say which side failed.
type connectionReader struct{ body io.Reader }

func (r connectionReader) Read(p []byte) (int, error) {
	n, err := r.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = connectionError{err}
	}
	return n, err
}
