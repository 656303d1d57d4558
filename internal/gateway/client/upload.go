package client

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Put stores content, from its start, under a name made by protocol.ArtifactName.
// The same bytes may be put again; other bytes under that name are refused.
func (c *Client) Put(ctx context.Context, name string, content io.ReadSeeker) (protocol.Artifact, error) {
	sum, err := c.upload(ctx, c.Lane.ArtifactPath, name, content, protocol.MaxArtifactSize)
	if err != nil {
		return protocol.Artifact{}, fmt.Errorf("storing artifact %s: %w", name, err)
	}
	return protocol.Artifact{Name: name, Digest: sum}, nil
}

// PutSnapshot stores content, from its start, as a commit of the lane's
// repository. If there is a snapshot of that commit already, that one stays.
func (c *Client) PutSnapshot(ctx context.Context, commit string, content io.ReadSeeker) error {
	_, err := c.upload(ctx, c.Lane.SnapshotPath, commit, content, protocol.MaxSnapshotSize)
	return doing("storing snapshot "+commit, err)
}

func (c *Client) upload(ctx context.Context, locate locator, name string, content io.ReadSeeker, limit int64) (sum string, err error) {
	size, sum, err := measure(content, limit)
	if err != nil {
		return "", err
	}
	return sum, c.request(ctx, http.MethodPut, locate, name, func(req *http.Request) error {
		if _, err := content.Seek(0, io.SeekStart); err != nil {
			return err
		}
		req.Header.Set(protocol.HeaderDigest, sum)
		if size > 0 {
			body := &loan{content: io.LimitReader(content, size)}
			defer body.Close()
			req.Body, req.ContentLength = body, size
		}
		return c.exchange(req, nil)
	})
}

func measure(content io.ReadSeeker, limit int64) (size int64, sum string, err error) {
	if size, err = content.Seek(0, io.SeekEnd); err != nil {
		return 0, "", err
	}
	if size > limit {
		return 0, "", fmt.Errorf("%w: it has %d bytes, and the limit is %d MiB", ErrTooLarge, size, limit>>20)
	}
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return 0, "", err
	}
	hash := sha256.New()
	if _, err := io.CopyN(hash, content, size); err != nil {
		return 0, "", err
	}
	return size, digest.Sum(hash), nil
}

// loan lends the caller's content to one request. net/http may go on reading a
// body after Do has returned, which would move the offset under the next try.
type loan struct {
	mu      sync.Mutex
	content io.Reader
}

func (l *loan) Read(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.content == nil {
		return 0, io.ErrClosedPipe
	}
	return l.content.Read(p)
}

func (l *loan) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.content = nil
	return nil
}
