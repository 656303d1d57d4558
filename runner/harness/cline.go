package harness

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const clineProvider = "openai-compatible"

const clineProviders = `{"version":1,"lastUsedProvider":%[1]s,"providers":{%[1]s:{` +
	`"settings":{"provider":%[1]s,"apiKey":%[2]s,"model":%[3]s,"baseUrl":%[4]s},` +
	`"updatedAt":"1970-01-01T00:00:00.000Z","tokenSource":"manual"}}}`

// clineHook is Cline's one hook. It has none that can refuse "done", but it ends only through a tool.
const clineHook = `#!/bin/sh
payload=$(cat)
call=${payload#*'"tool_call":{'}
case ${call#*'"name":'} in
'"submit_and_exit"'*) script=` + stopScript + ` ;;
*) script=` + toolScript + ` ;;
esac
printf %s "$payload" | /bin/sh $script
`

// clineStart copies the settings to a fresh directory, because Cline writes to them.
const clineStart = `CLINE_DATA_DIR=$(mktemp -d "$HOME/cline.XXXXXX") && export CLINE_DATA_DIR && ` +
	`cp -R "$CLINE_DIR/settings" "$CLINE_DATA_DIR" && exec "$@"`

const clineNoPlugins = ownDir + "/no-plugins.js"

func planCline(s Session) Launch {
	files := map[string][]byte{
		managed(s.Harness, "hooks/PreToolUse"):                 []byte(clineHook),
		clineNoPlugins:                                         []byte("process.exit(1)\n"),
		managed(s.Harness, "settings/providers.json"):          fill(clineProviders, clineProvider, dummyKey, s.Model.Name, protocol.ModelURL),
		managed(s.Harness, "settings/cline_mcp_settings.json"): serverList("streamableHttp", seconds(longLimit)),
	}
	if s.Context != "" {
		files[managed(s.Harness, "rules/lanekeeper.md")] = []byte(s.Context)
	}
	return Launch{
		Args: slices.Concat([]string{"/bin/sh", "-c", clineStart, "sh"}, s.Command, []string{
			"--json", "--provider=" + clineProvider, "--model=" + s.Model.Name,
			// Cline takes each denial and refusal for a mistake, and gives up after three in a row.
			"--retries=16",
			// With --json it wants an argument, to which it adds standard input.
			"Do the following task.",
		}),
		Env: []string{
			"CLINE_DIR=" + protocol.ManagedDirs[s.Harness],
			"CLINE_TELEMETRY_DISABLED=1", "CLINE_NO_AUTO_UPDATE=1", "CLINE_SESSION_BACKEND_MODE=local",
			// A repository's plugin could undo a denial, and no setting turns plugins off.
			// So they get a process of their own, which exits at once.
			"CLINE_PLUGIN_MODE=sandbox", "CLINE_PLUGIN_BOOTSTRAP_PATH=" + clineNoPlugins,
			// Nothing else keeps it from reporting to its maker for feature flags.
			"E2E_TEST=true",
		},
		Files: files,
	}
}
