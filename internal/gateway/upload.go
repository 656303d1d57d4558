package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Limits bounds uploads.
type Limits struct {
	SnapshotBytes int64
	ArtifactBytes int64
	// RunBytes and RunArtifacts bound all the artifacts of one run together.
	RunBytes     int64
	RunArtifacts int
}

// DefaultLimits are those that clients count on.
var DefaultLimits = Limits{
	SnapshotBytes: protocol.MaxSnapshotSize,
	ArtifactBytes: protocol.MaxArtifactSize,
	RunBytes:      protocol.MaxRunSize,
	RunArtifacts:  256 + protocol.MaxJournalPages,
}

var digestForm = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

// upload refuses by Content-Length, before any byte is written. net/http ends
// a body at that length.
func (m *service) upload(r *http.Request, kind kind, key store.Key) error {
	ctx, sum, size := r.Context(), r.Header.Get(protocol.HeaderDigest), r.ContentLength
	limit := m.Limits.ArtifactBytes
	if kind == snapshot {
		limit = m.Limits.SnapshotBytes
	}
	switch {
	case !digestForm.MatchString(sum):
		return &refusal{http.StatusBadRequest, "an upload needs the header " + protocol.HeaderDigest + ": sha256:HEX"}
	case size < 0:
		return &refusal{http.StatusLengthRequired, "an upload needs a Content-Length"}
	case size > limit:
		return &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the upload has %d bytes, and the limit is %d", size, limit)}
	case kind == snapshot:
		return m.putSnapshot(ctx, key, r.Body, sum, size)
	}
	return m.quota.spend(ctx, key, size, func() error { return m.Blobs.Put(ctx, key, r.Body, sum, size) })
}

// putSnapshot keeps the first of several uploads. Two prepare runs may race,
// and git does not pack a commit the same way twice.
func (m *service) putSnapshot(ctx context.Context, key store.Key, body io.Reader, sum string, size int64) error {
	exists, err := m.Blobs.Has(ctx, key)
	if err != nil {
		return err
	}
	if exists {
		// A client that is still sending may take an early answer for a broken connection.
		_, err := io.Copy(io.Discard, body)
		return err
	}
	if err := m.Blobs.Put(ctx, key, body, sum, size); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}
