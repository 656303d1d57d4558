// Package harness adapts agent CLIs to a lane: how to start each, how to answer
// its hooks, and how to read what it prints.
package harness

import (
	"context"
	"fmt"
	"io"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Session is one run of an agent.
type Session struct {
	Harness string
	// Command replaces the CLI's name. Only a Custom agent needs one.
	Command []string
	Model   *protocol.Model
	// Context holds standing instructions, which outlast a compaction.
	Context string
}

// Launch is how to start a session in the sandbox.
type Launch struct {
	Args, Env []string
	// Stdin is the path of a file, or empty.
	Stdin string
	// Files are by absolute path under protocol.SharedDir. The warden writes them.
	Files map[string][]byte
	// Version is a command that shows that the CLI is there. A Custom agent has none.
	Version []string
}

// Plan says how to start the session.
func Plan(s Session) (Launch, error) {
	if s.Harness != protocol.HarnessCustom {
		return Launch{}, fmt.Errorf("there is no harness %q", s.Harness)
	}
	return Launch{Args: s.Command}, nil
}

// Transcript turns a CLI's output into readable text.
type Transcript struct{ log io.Writer }

// NewTranscript writes to log.
func NewTranscript(_ string, log io.Writer) *Transcript { return &Transcript{log} }

func (t *Transcript) Write(p []byte) (int, error) { return t.log.Write(p) }

// Close writes what remains.
func (t *Transcript) Close() error { return nil }

// Report is the agent's final report.
func (t *Transcript) Report() string { return "" }

// Failure is the CLI's own error, if any.
func (t *Transcript) Failure() string { return "" }

// Main is the runner's command "harness", which runs in the sandbox.
func Main(_ context.Context, args []string, _ io.Reader, _, stderr io.Writer) int {
	_, _ = fmt.Fprintf(stderr, "there is no harness command %q\n", args)
	return 2
}
