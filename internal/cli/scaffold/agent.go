package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const (
	tokenBudget = 5_000_000
	// modelKey is none of a git Secret's keys, so that one Secret can hold both.
	modelKey = "api-key"
	// fetchNode is for another ecosystem's image. The agent cannot have Node's instead, because setup runs in its image.
	fetchNode = `node=node-v24.11.1-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
[ -d "$HOME/$node" ] || curl -fsSL "https://nodejs.org/dist/v24.11.1/$node.tar.gz" | tar -xzC "$HOME"
export PATH="$HOME/$node/bin:$PATH"`
)

// Agent is the choice of an agent: a Model for an agent CLI, or a Command for a shell.
type Agent struct {
	Harness, Image, Command     string
	Model, API, BaseURL, Secret string
}

type agentCLI struct {
	harness      v1alpha1.Harness
	program, pkg string
}

// agentCLIs are at the versions that the harnesses are tested with.
var agentCLIs = []agentCLI{
	{v1alpha1.HarnessClaudeCode, "claude", "@anthropic-ai/claude-code@2.1.358"},
	{v1alpha1.HarnessCodex, "codex", "@openai/codex@0.177.3"},
	{v1alpha1.HarnessCline, "cline", "cline@3.0.76"},
}

// Harnesses lists the values of Agent.Harness.
func Harnesses() (names []string) {
	for _, cli := range agentCLIs {
		names = append(names, string(cli.harness))
	}
	return append(names, string(v1alpha1.HarnessCustom))
}

// ModelAPIs lists the values of Agent.API.
func ModelAPIs() []string {
	return v1alpha1.Strings([]v1alpha1.ModelAPI{v1alpha1.ModelAPIMessages, v1alpha1.ModelAPIResponses, v1alpha1.ModelAPIChat})
}

// spec also adds to the toolchain what the agent needs.
func (a Agent) spec(t *toolchain, defaultSecret string) (v1alpha1.Agent, error) {
	agent := v1alpha1.Agent{Image: a.Image}
	switch {
	case a.Model != "":
		agent.Model = &v1alpha1.Model{Name: a.Model, API: v1alpha1.ModelAPI(a.API), BaseURL: a.BaseURL, Credentials: &v1alpha1.SecretKeyReference{
			SecretReference: v1alpha1.SecretReference{Name: cmp.Or(a.Secret, defaultSecret)}, Key: modelKey,
		}}
	case a.Command == "":
		return agent, errors.New("choose an agent: --model MODEL for an agent CLI, or --command for a program of your own")
	case a.API+a.BaseURL+a.Secret != "":
		return agent, errors.New("--model-api, --model-url and --model-secret need --model")
	}
	if a.API != "" && !slices.Contains(ModelAPIs(), a.API) {
		return agent, fmt.Errorf("--model-api %q: choose Messages, Responses or Chat", a.API)
	}

	custom := strings.EqualFold(a.Harness, string(v1alpha1.HarnessCustom))
	if a.Command != "" && (custom || a.Harness == "") {
		agent.Name, agent.Harness, agent.Command = "custom", v1alpha1.HarnessCustom, shell(a.Command)
		return agent, nil
	}
	if custom || a.Command != "" {
		return agent, errors.New("--command and the harness Custom go together")
	}
	i := slices.IndexFunc(agentCLIs, func(cli agentCLI) bool { return a.Harness == "" || strings.EqualFold(a.Harness, string(cli.harness)) })
	if i < 0 {
		return agent, fmt.Errorf("--harness %q: choose ClaudeCode, Codex, Cline or Custom", a.Harness)
	}
	cli := agentCLIs[i]
	agent.Name, agent.Harness = cli.program, cli.harness
	if a.Image != "" {
		return agent, nil
	}
	// A global install reads nothing of the checkout, which npx would.
	lines := []string{
		`[ -e "$HOME/.agent/bin/` + cli.program + `" ] || npm install --global --loglevel=error --prefix "$HOME/.agent" ` + cli.pkg + " >&2",
		`exec "$HOME/.agent/bin/` + cli.program + `" "$@"`,
	}
	t.registries = append(t.registries, npmRegistry)
	if !t.hasNPM {
		lines, t.registries = append([]string{fetchNode}, lines...), append(t.registries, "nodejs.org")
	}
	agent.Command = append(shell(lines...), cli.program)
	return agent, nil
}
