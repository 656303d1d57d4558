// Package harness adapts agent CLIs to a lane: how to start each, how to answer
// its hooks, and how to read what it prints.
package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
)

// Session is one run of an agent.
type Session struct {
	Harness string
	// Command replaces the CLI's name. Only a Custom agent needs one.
	Command []string
	Model   *protocol.ResolvedModel
	// Context holds standing instructions. They go where a CLI keeps its own, which
	// outlast a compaction. A hook at the session's start would have a long text cut short.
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

// adapter is all that differs between one CLI and the next.
type adapter struct {
	program string
	// api is the one model API that the CLI is set up to speak.
	api string
	// plan gets a session that has a Command and a Model.
	plan func(Session) Launch
	// translate reads the payload of the hook before a tool call.
	translate func(payload []byte) (feedback.Call, error)
	replies   replies
	// decode reads one line of output.
	decode func(line []byte) []entry
}

var adapters = map[string]adapter{
	protocol.HarnessClaudeCode: {"claude", protocol.APIMessages, planClaude, translateClaude, claudeReplies, decode[claudeEvent]},
	protocol.HarnessCodex:      {"codex", protocol.APIResponses, planCodex, translateClaude, claudeReplies, decode[codexEvent]},
	protocol.HarnessCline:      {"cline", protocol.APIChat, planCline, translateCline, clineReplies, decode[clineEvent]},
}

const (
	// dummyKey satisfies a CLI that wants a key. The warden puts the real one in its place.
	dummyKey = "added-by-lanekeeper"
	// mcpServer is the name under which the agent finds the warden's tools.
	mcpServer = "lanekeeper"
	// ownDir holds those of our files that a CLI does not look for in a place of its choosing.
	ownDir = protocol.SharedDir + "/harness"
	// contextFile holds Session.Context.
	contextFile = ownDir + "/context.md"
)

// Plan says how to start the session.
func Plan(s Session) (Launch, error) {
	if s.Harness == protocol.HarnessCustom {
		return planCustom(s)
	}
	a, ok := adapters[s.Harness]
	switch {
	case !ok:
		return Launch{}, fmt.Errorf("there is no harness %q: use ClaudeCode, Codex, Cline or Custom", s.Harness)
	case s.Model == nil:
		return Launch{}, errors.New("this harness needs a model: set the agent's model in the contract")
	case s.Model.API != a.api:
		return Launch{}, fmt.Errorf("%s speaks the %s API, not %q: remove model.api from the contract", s.Harness, a.api, s.Model.API)
	}
	if len(s.Command) == 0 {
		s.Command = []string{a.program}
	}
	launch := a.plan(s)
	launch.Stdin = protocol.PromptFile
	launch.Version = slices.Concat(s.Command, []string{"--version"})
	launch.Files[toolScript], launch.Files[stopScript] = a.replies.scripts(s.Harness)
	return launch, nil
}

// managed is where the warden writes a file that the CLI finds in its managed directory.
func managed(harness, file string) string {
	return protocol.SharedDir + protocol.ManagedDirs[harness] + "/" + file
}

// fill puts values, as JSON, where a template has %s. They are this package's own, and can all be encoded.
func fill(template string, values ...any) []byte {
	encoded := make([]any, len(values))
	for i, value := range values {
		data, err := json.Marshal(value)
		if err != nil {
			panic(err)
		}
		encoded[i] = data
	}
	return fmt.Appendf(nil, template, encoded...)
}

// serverList tells Claude Code or Cline of the warden's tools. Each has its own name for the transport, and its own unit of time.
func serverList(transport string, timeout int) []byte {
	return fill(`{"mcpServers":{%s:{"type":%s,"url":%s,"timeout":%s}}}`, mcpServer, transport, protocol.MCPURL, timeout)
}

// planCustom has no hooks to offer, because the command could be anything.
func planCustom(s Session) (Launch, error) {
	if len(s.Command) == 0 {
		return Launch{}, errors.New("a Custom agent needs a command: set one in the contract")
	}
	launch := Launch{Args: s.Command}
	if s.Context != "" {
		launch.Env = []string{"LANE_CONTEXT_FILE=" + contextFile}
		launch.Files = map[string][]byte{contextFile: []byte(s.Context)}
	}
	return launch, nil
}
