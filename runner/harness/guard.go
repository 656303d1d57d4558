package harness

import (
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Left to themselves, the CLIs take a hook that crashes or times out as consent.
// So what they run is a script, which answers for the runner if the runner does not.
const (
	toolScript = ownDir + "/tool.sh"
	stopScript = ownDir + "/stop.sh"

	toolLimit = 20 * time.Second
	// longLimit is for whatever runs the checks.
	longLimit = time.Hour
	// margin lets a script's limit pass before the CLI's own.
	margin = 30 * time.Second
)

const (
	toolFailed = "Lanekeeper could not judge this call, so it was not run. Try it again."
	stopFailed = "Lanekeeper could not finish the checks. Run them with the tool verify, then finish again."
)

// replies are what a hook prints for a CLI.
type replies struct {
	consent func(payload []byte) []byte
	// deny stops a tool call, and refuse keeps the agent from finishing.
	deny, refuse func(reason string) []byte
	// stopLimit is how long the stop hook may take.
	stopLimit time.Duration
}

func (r replies) scripts(harness string) (tool, stop []byte) {
	// Checks that cannot be run are reported once. Refusing for ever would spend
	// the lane's budget, and the verify pod has the last word anyway.
	const once = `mkdir "$HOME/.lanekeeper-stop-failed" 2>/dev/null`
	return script(harness, eventTool, toolLimit, "true", r.deny(toolFailed)),
		script(harness, eventStop, r.stopLimit, once, r.refuse(stopFailed))
}

func script(harness, event string, limit time.Duration, condition string, fallback []byte) []byte {
	return fmt.Appendf(nil, `#!/bin/sh
if reply=$(timeout -s KILL %d %s %s %s %s); then
  printf %%s "$reply"
elif %s; then
  printf %%s %s
fi
`, seconds(limit), protocol.SharedRunner, protocol.CommandHarness, event, harness, condition, text.ShellWord(string(fallback)))
}

// StopLimit is how long a harness's stop hook may take. It is 0 for one that has none.
func StopLimit(harness string) time.Duration { return adapters[harness].replies.stopLimit }

func seconds(d time.Duration) int { return int(d / time.Second) }
