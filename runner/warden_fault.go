package runner

import (
	"errors"

	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

var (
	errNoCapturer   = errors.New("the capture container was killed, ran out of memory or stopped answering")
	errGatewayBroke = errors.New("a command failed after it lost a connection through the gateway")
)

// ourFault reports whether an error says nothing about the revision. The run is then an Error, and costs no attempt.
func ourFault(err error) bool {
	return errors.Is(err, errNoCapturer) || errors.Is(err, errGatewayBroke) || errors.Is(err, sandbox.ErrGone)
}
