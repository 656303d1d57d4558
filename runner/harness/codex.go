package harness

import (
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const codexKeyVariable = "LANE_MODEL_KEY"

// codexConfig says nothing of trust in the checkout. That way Codex ignores the
// repository's configuration and still reads its AGENTS.md, which "untrusted" would stop.
const codexConfig = `model_provider = "lanekeeper"
web_search = "disabled"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.lanekeeper]
name = "Lanekeeper"
base_url = "` + protocol.ModelURL + `"
env_key = "` + codexKeyVariable + `"
wire_api = "responses"

[mcp_servers.` + mcpServer + `]
url = "` + protocol.MCPURL + `"
required = true
startup_timeout_sec = 60
tool_timeout_sec = 3600
`

// codexRequirements outrank every other layer of configuration.
type codexRequirements struct {
	AllowManagedHooksOnly bool            `toml:"allow_managed_hooks_only"`
	Features              map[string]bool `toml:"features"`
	Hooks                 codexHooks      `toml:"hooks"`
}

type codexHooks struct {
	Dir              string `toml:"managed_dir"`
	PreToolUse, Stop []hookMatcher
}

func planCodex(s Session) (Launch, error) {
	instructions, err := toml.Marshal(map[string]string{"developer_instructions": s.Context})
	if err != nil {
		return Launch{}, err
	}
	requirements, err := toml.Marshal(codexRequirements{
		AllowManagedHooksOnly: true,
		Features: map[string]bool{
			"hooks": true,
			// What is typed into a terminal passes no hook.
			"unified_exec_tty": false,
			// These call services other than the model.
			"apps": false, "plugins": false, "image_generation": false,
		},
		Hooks: codexHooks{Dir: ownDir, PreToolUse: toolHook(), Stop: stopHook()},
	})
	return Launch{
		Args: slices.Concat(s.Command, []string{
			"exec", "--json", "--dangerously-bypass-approvals-and-sandbox", "--skip-git-repo-check",
			// Setup, which is the repository's code, could have written the user's configuration.
			"--ignore-user-config",
			"--model=" + s.Model.Name, "-",
		}),
		Env: []string{codexKeyVariable + "=" + dummyKey},
		Files: map[string][]byte{
			managed(s.Harness, "config.toml"):       append(instructions, codexConfig...),
			managed(s.Harness, "requirements.toml"): requirements,
		},
	}, err
}
