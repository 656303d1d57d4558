package client

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Content is a file, or a reader of bytes or of a string. Each try reads it at offsets of
// its own, because net/http may go on reading a body after Do has returned.
type Content interface {
	io.ReaderAt
	io.Seeker
}

// Put stores content, from its start, under a name made by protocol.ArtifactName.
// The same bytes may be put again; other bytes under that name are refused.
func (c *Client) Put(ctx context.Context, name string, content Content) (protocol.Artifact, error) {
	sum, err := c.upload(ctx, c.Lane.ArtifactPath, name, content, protocol.MaxArtifactSize)
	if err != nil {
		return protocol.Artifact{}, fmt.Errorf("storing artifact %s: %w", name, err)
	}
	return protocol.Artifact{Name: name, Digest: sum}, nil
}

// PutSnapshot stores content, from its start, as a commit of the lane's
// repository. If there is a snapshot of that commit already, that one stays.
func (c *Client) PutSnapshot(ctx context.Context, commit string, content Content) error {
	_, err := c.upload(ctx, c.Lane.SnapshotPath, commit, content, protocol.MaxSnapshotSize)
	return doing("storing snapshot "+commit, err)
}

func (c *Client) upload(ctx context.Context, locate locator, name string, content Content, limit int64) (string, error) {
	size, err := content.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	if size > limit {
		return "", fmt.Errorf("%w: it has %d bytes, and the limit is %d MiB", ErrTooLarge, size, limit>>20)
	}
	hash := sha256.New()
	if _, err := io.CopyN(hash, io.NewSectionReader(content, 0, size), size); err != nil {
		return "", err
	}
	sum := digest.Sum(hash)
	return sum, c.request(ctx, http.MethodPut, locate, name, func(req *http.Request) {
		req.Header.Set(protocol.HeaderDigest, sum)
		if size > 0 {
			req.Body, req.ContentLength = io.NopCloser(io.NewSectionReader(content, 0, size)), size
		}
	}, nil)
}
