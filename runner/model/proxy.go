// Package model is the agent's only way to a model.
package model

import (
	"context"
	"errors"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Options configure a proxy or a probe.
type Options struct {
	Model     protocol.Model
	Key       string
	Transport http.RoundTripper
	// Spent gets the totals so far, after every change.
	Spent func(protocol.Usage)
	// Stop ends the agent.
	Stop func(cause error)
}

// ErrBudget is wrapped by the cause given to Stop when an allowance is used up.
var ErrBudget = errors.New("the model budget is used up")

// NewProxy serves the model's API, at paths relative to its base URL.
func NewProxy(Options) http.Handler { return http.NotFoundHandler() }

// Probe makes one minimal request. Its error says what to fix.
func Probe(context.Context, Options) error { return errors.ErrUnsupported }
