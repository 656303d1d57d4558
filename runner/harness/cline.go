package harness

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

type clineProviders struct {
	Version   int                      `json:"version"`
	LastUsed  string                   `json:"lastUsedProvider"`
	Providers map[string]clineProvider `json:"providers"`
}

type clineProvider struct {
	Settings    clineModel `json:"settings"`
	UpdatedAt   string     `json:"updatedAt"`
	TokenSource string     `json:"tokenSource"`
}

type clineModel struct {
	Provider string `json:"provider"`
	Key      string `json:"apiKey"`
	Model    string `json:"model"`
	BaseURL  string `json:"baseUrl"`
}

type clineServer struct {
	Type    string `json:"type"`
	URL     string `json:"url"`
	Timeout int    `json:"timeout"`
}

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

func planCline(s Session) (Launch, error) {
	const provider = "openai-compatible"
	files := map[string][]byte{
		managed(s.Harness, "hooks/PreToolUse"): []byte(clineHook),
		clineNoPlugins:                         []byte("process.exit(1)\n"),
		managed(s.Harness, "settings/providers.json"): toJSON(clineProviders{Version: 1, LastUsed: provider, Providers: map[string]clineProvider{provider: {
			Settings:  clineModel{Provider: provider, Key: dummyKey, Model: s.Model.Name, BaseURL: protocol.ModelURL},
			UpdatedAt: "1970-01-01T00:00:00.000Z", TokenSource: "manual",
		}}}),
		managed(s.Harness, "settings/cline_mcp_settings.json"): toJSON(mcpServers[clineServer]{
			Servers: map[string]clineServer{mcpServer: {Type: "streamableHttp", URL: protocol.MCPURL, Timeout: seconds(longLimit)}},
		}),
	}
	if s.Context != "" {
		files[managed(s.Harness, "rules/lanekeeper.md")] = []byte(s.Context)
	}
	return Launch{
		Args: slices.Concat([]string{"/bin/sh", "-c", clineStart, "sh"}, s.Command, []string{
			"--json", "--provider=" + provider, "--model=" + s.Model.Name,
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
	}, nil
}
