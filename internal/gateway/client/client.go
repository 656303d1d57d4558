// Package client is the client of the gateway's artifact API. The runner
// uses it too, so it imports nothing of Kubernetes.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Client reaches the artifacts and snapshots of one lane.
type Client struct {
	// HTTP sends the requests. Nil means http.DefaultClient.
	HTTP *http.Client
	// BaseURL is the gateway, or the API server's proxy to it.
	BaseURL string
	Lane    protocol.Lane
	// Authorize adds a pod's credential to each request.
	Authorize func(*http.Request) error
	// Ticketed is set by all but pods: their requests get a ticket on the way, and need Lane.UID.
	Ticketed bool
	// Patience is for how long connection errors and 5xx answers are retried,
	// counted from the first. Zero means no retry.
	Patience time.Duration
}

// WithTokenFile authorises as a pod. It reads the file for each request,
// because the kubelet rotates the token.
func WithTokenFile(path string) func(*http.Request) error {
	return func(r *http.Request) error {
		token, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("reading the gateway token: %w", err)
		}
		r.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
		return nil
	}
}

// HasSnapshot reports whether a commit of the lane's repository is stored.
// Only a prepare run may ask.
func (c *Client) HasSnapshot(ctx context.Context, commit string) (bool, error) {
	_, err := c.call(ctx, http.MethodHead, c.Lane.SnapshotPath, commit, nil)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, doing("looking for snapshot "+commit, err)
}

// locator turns a name into a URL path.
type locator func(name string) string

func (c *Client) locateArtifact(name string) string {
	if c.Ticketed {
		return protocol.ArtifactQuery{Lane: c.Lane, Name: name}.Path()
	}
	return c.Lane.ArtifactPath(name)
}

// request sends a new request for as long as it fails in a way that may pass. fill adds to
// each, and read gets a successful answer. Either may be nil.
func (c *Client) request(ctx context.Context, method string, locate locator, name string, fill func(*http.Request), read func(*http.Response) error) error {
	// Through the service proxy, ".." would lead a person's credentials to the rest of the API.
	if !fs.ValidPath(name) {
		return fmt.Errorf("%q is not a name in the artifact store", name)
	}
	path := url.URL{Path: locate(name)}
	return c.retry(ctx, func() error {
		req, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.BaseURL, "/")+path.EscapedPath(), nil)
		if err == nil && c.Authorize != nil {
			err = c.Authorize(req)
		}
		if err != nil {
			return err
		}
		if fill != nil {
			fill(req)
		}
		resp, err := cmp.Or(c.HTTP, http.DefaultClient).Do(req)
		if err != nil {
			return connectionError{err}
		}
		defer resp.Body.Close()
		if resp.StatusCode/100 != 2 {
			return refusal(resp)
		}
		if read == nil {
			return nil
		}
		return read(resp)
	})
}

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 2 * time.Second
)

// retry counts its patience from the first failure, so that a transfer which
// took longer than that before it broke is still repeated.
func (c *Client) retry(ctx context.Context, try func() error) error {
	err := try()
	deadline := time.Now().Add(c.Patience)
	for pause := firstPause; transient(err); pause = min(2*pause, longestPause) {
		left := time.Until(deadline)
		if left <= 0 {
			break
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w, after: %w", ctx.Err(), err)
		case <-time.After(min(left, pause/2+rand.N(pause/2))):
		}
		err = try()
	}
	return err
}

// Network returns what the lane's pods may know of the installation's network settings.
func (c *Client) Network(ctx context.Context) (protocol.Network, error) {
	return decode[protocol.Network](c.fetch(ctx, c.Lane.NetworkPath()))
}
