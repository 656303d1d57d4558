package gateway

import (
	"errors"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// refusal is an error that the caller may see.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

var errCluster = &refusal{http.StatusServiceUnavailable, "the gateway got no answer from the API server: its log says why"}

// refusalFor keeps the details of unexpected errors, such as paths, out of answers.
func refusalFor(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	for _, known := range []struct {
		err    error
		status int
	}{
		{store.ErrNotFound, http.StatusNotFound},
		{store.ErrConflict, http.StatusConflict},
		{store.ErrDigest, http.StatusBadRequest},
		{store.ErrTooLarge, http.StatusRequestEntityTooLarge},
		{store.ErrFull, http.StatusInsufficientStorage},
		{io.ErrUnexpectedEOF, http.StatusBadRequest},
	} {
		if errors.Is(err, known.err) {
			return &refusal{known.status, known.err.Error()}
		}
	}
	return &refusal{http.StatusInternalServerError, "the artifact store failed: the gateway's log says why"}
}
