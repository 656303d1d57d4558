package harness

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

type claudeSettings struct {
	AllowManagedHooksOnly bool                     `json:"allowManagedHooksOnly"`
	Hooks                 map[string][]hookMatcher `json:"hooks"`
}

type claudeServer struct {
	Type      string `json:"type"`
	URL       string `json:"url"`
	TimeoutMS int64  `json:"timeout"`
}

const claudeServersFile = ownDir + "/mcp.json"

func planClaude(s Session) (Launch, error) {
	hooks := map[string][]hookMatcher{"PreToolUse": toolHook(), "Stop": stopHook()}
	hooks["PreToolUse"][0].Hooks[0].OnFailure = "block"
	files := map[string][]byte{
		managed(s.Harness, "managed-settings.json"): toJSON(claudeSettings{AllowManagedHooksOnly: true, Hooks: hooks}),
		// Leaving out the repository's settings also leaves out its instructions. This brings them back.
		managed(s.Harness, "CLAUDE.md"): []byte("@" + protocol.WorkspaceDir + "/CLAUDE.md\n@" + protocol.WorkspaceDir + "/.claude/CLAUDE.md\n"),
		claudeServersFile: toJSON(mcpServers[claudeServer]{
			Servers: map[string]claudeServer{mcpServer: {Type: "http", URL: protocol.MCPURL, TimeoutMS: longLimit.Milliseconds()}},
		}),
		contextFile: []byte(s.Context),
	}
	env := []string{
		"ANTHROPIC_BASE_URL=" + protocol.ModelURL,
		"ANTHROPIC_API_KEY=" + dummyKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
		// The warden counts refusals. This only has to stay out of its way.
		"CLAUDE_CODE_STOP_HOOK_BLOCK_CAP=20",
	}
	for _, role := range []string{"SMALL_FAST", "DEFAULT_HAIKU", "DEFAULT_SONNET", "DEFAULT_OPUS", "DEFAULT_FABLE"} {
		env = append(env, "ANTHROPIC_"+role+"_MODEL="+s.Model.Name)
	}
	return Launch{
		Args: slices.Concat(s.Command, []string{
			"--print", "--verbose", "--output-format=stream-json", "--dangerously-skip-permissions",
			"--model=" + s.Model.Name,
			"--append-system-prompt-file=" + contextFile,
			// Settings can set any variable, for the CLI and for our hooks, so only ours are read.
			"--setting-sources=",
			"--strict-mcp-config", "--mcp-config=" + claudeServersFile,
			// The provider runs the first, and the second would move the work out of the checkout.
			"--disallowed-tools=WebSearch,EnterWorktree",
		}),
		Env:   append(env, "CLAUDE_CODE_SUBAGENT_MODEL="+s.Model.Name),
		Files: files,
	}, nil
}

type mcpServers[Server any] struct {
	Servers map[string]Server `json:"mcpServers"`
}
