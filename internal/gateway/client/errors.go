package client

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

var (
	// ErrNotFound means that the blob is not stored, or that its lane is gone.
	ErrNotFound = errors.New("not found")
	// ErrTooLarge means that a blob, or all that a run uploaded, is past its limit.
	ErrTooLarge = errors.New("too large")
)

// StatusError is a refusal by the gateway, or by the API server in front of it.
type StatusError struct {
	Code int
	// Message is one printable line.
	Message string
	// Body is the start of the answer as it came.
	Body string
}

func (e *StatusError) Error() string { return fmt.Sprintf("%s (HTTP %d)", e.Message, e.Code) }

// Is matches ErrNotFound and ErrTooLarge.
func (e *StatusError) Is(target error) bool {
	return target == ErrNotFound && e.Code == http.StatusNotFound ||
		target == ErrTooLarge && e.Code == http.StatusRequestEntityTooLarge
}

func refusal(resp *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 4096)) // the status alone will do
	// The gateway answers in plain text, the API server with a Status in JSON.
	var status struct {
		Message string `json:"message"`
	}
	if json.Unmarshal(body, &status) != nil {
		status.Message = string(body)
	}
	return &StatusError{
		Code:    resp.StatusCode,
		Body:    string(body),
		Message: cmp.Or(text.Line(status.Message, 512), http.StatusText(resp.StatusCode)),
	}
}

// connectionError marks a failure of the network, as opposed to one of the
// caller's reader or writer.
type connectionError struct{ error }

func (e connectionError) Unwrap() error { return e.error }

func transient(err error) bool {
	if status, ok := errors.AsType[*StatusError](err); ok {
		return status.Code >= http.StatusInternalServerError || status.Code == http.StatusTooManyRequests
	}
	return errors.As(err, &connectionError{})
}
