package harness

import (
	"context"
	"fmt"
	"io"

	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

// The arguments of Main. Each is followed by the harness.
const (
	eventTool = "tool"
	eventStop = "stop"
)

// maxPayload is far more than a model writes in one call.
const maxPayload = 16 << 20

// Main is the runner's command "harness", which answers hooks in the sandbox.
// If it fails, the script that started it answers in its place.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int) {
	reply, err := hooks{ask: feedback.Ask, done: feedback.Done}.answer(ctx, args, stdin)
	if err == nil {
		_, err = stdout.Write(reply)
	}
	if err != nil {
		fmt.Fprintln(stderr, "lanekeeper:", err)
		return 2
	}
	return 0
}

type hooks struct {
	ask  func(context.Context, feedback.Call) (denial string, err error)
	done func(context.Context) (refusal string, err error)
}

func (h hooks) answer(ctx context.Context, args []string, stdin io.Reader) ([]byte, error) {
	if len(args) != 2 || (args[0] != eventTool && args[0] != eventStop) {
		return nil, fmt.Errorf("want %s or %s, and a harness; got %q", eventTool, eventStop, args)
	}
	a, ok := adapters[args[1]]
	if !ok {
		return nil, fmt.Errorf("the harness %q has no hooks", args[1])
	}
	payload, err := io.ReadAll(io.LimitReader(stdin, maxPayload+1))
	if err != nil {
		return nil, err
	}
	if args[0] == eventTool {
		return h.beforeTool(ctx, a, payload), nil
	}
	switch refusal, err := h.done(ctx); {
	case err != nil:
		return nil, err
	case refusal != "":
		return a.replies.refuse(refusal), nil
	}
	return a.replies.consent(payload), nil
}

func (h hooks) beforeTool(ctx context.Context, a adapter, payload []byte) []byte {
	if len(payload) > maxPayload {
		return a.replies.deny(fmt.Sprintf("Lanekeeper judges calls of up to %d MiB, so this one was not run. Split it up.", maxPayload>>20))
	}
	call, err := a.translate(payload)
	if err != nil {
		return a.replies.deny(fmt.Sprintf("Lanekeeper could not read this call, so it was not run: %v", err))
	}
	if len(call.Writes) == 0 && len(call.Shell) == 0 {
		return a.replies.consent(payload)
	}
	switch denial, err := h.ask(ctx, call); {
	case err != nil:
		return a.replies.deny(fmt.Sprintf("%s (%v)", toolFailed, err))
	case denial != "":
		return a.replies.deny(denial)
	}
	return a.replies.consent(payload)
}
