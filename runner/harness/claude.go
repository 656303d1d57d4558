package harness

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// claudeSettings give a hook no pattern, so that it matches every tool.
const claudeSettings = `{"allowManagedHooksOnly":true,"hooks":{` +
	`"PreToolUse":[{"hooks":[{"type":"command","command":%s,"timeout":%s,"onFailure":"block"}]}],` +
	`"Stop":[{"hooks":[{"type":"command","command":%s,"timeout":%s}]}]}}`

const claudeServersFile = ownDir + "/mcp.json"

func planClaude(s Session) Launch {
	files := map[string][]byte{
		managed(s.Harness, "managed-settings.json"): fill(claudeSettings, toolHook, seconds(toolLimit+margin), stopHook, seconds(longLimit+margin)),
		// Leaving out the repository's settings also leaves out its instructions. This brings them back.
		managed(s.Harness, "CLAUDE.md"): []byte("@" + protocol.WorkspaceDir + "/CLAUDE.md\n@" + protocol.WorkspaceDir + "/.claude/CLAUDE.md\n"),
		claudeServersFile:               serverList("http", int(longLimit.Milliseconds())),
		contextFile:                     []byte(s.Context),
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
	}
}
