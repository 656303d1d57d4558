package harness

import (
	"fmt"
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

// codexRequirements outrank every other layer of configuration. What is typed into a terminal
// passes no hook, and the other features that are off call services other than the model.
const codexRequirements = `allow_managed_hooks_only = true

[features]
apps = false
hooks = true
image_generation = false
plugins = false
unified_exec_tty = false

[hooks]
managed_dir = '` + ownDir + `'

[[hooks.PreToolUse]]
[[hooks.PreToolUse.hooks]]
type = 'command'
command = %q
timeout = %d

[[hooks.Stop]]
[[hooks.Stop.hooks]]
type = 'command'
command = '` + stopHook + `'
timeout = %d
`

func planCodex(s Session) Launch {
	instructions, _ := toml.Marshal(map[string]string{"developer_instructions": s.Context}) // a string always encodes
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
			managed(s.Harness, "requirements.toml"): fmt.Appendf(nil, codexRequirements, toolHook, seconds(toolLimit+margin), seconds(longLimit+margin)),
		},
	}
}
