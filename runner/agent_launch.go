package runner

import (
	"fmt"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/harness"
)

// planLaunch writes the prompt and the harness's configuration where the sandbox can only read them.
func (w *warden) planLaunch(prompt, standing string) (harness.Launch, error) {
	task := w.Agent
	launch, err := harness.Plan(harness.Session{Harness: task.Harness, Command: task.Command.Args, Model: task.Model, Context: standing})
	if err != nil {
		return launch, err
	}
	for path, content := range launch.Files {
		if err := share(path, content); err != nil {
			return launch, err
		}
	}
	return launch, os.WriteFile(protocol.PromptFile, []byte(prompt), 0o644)
}

func (w *warden) agentEnvironment() []string {
	env := []string{
		"LANE_BRIEF=" + w.Agent.Brief,
		fmt.Sprintf("LANE_ATTEMPT=%d", w.Agent.Attempt),
		"LANE_PURPOSE=" + w.Agent.Purpose,
		"LANE_PROMPT_FILE=" + protocol.PromptFile,
		"LANE_REPORT_FILE=" + protocol.ReportFile,
		"LANE_COMMIT_MESSAGE_FILE=" + protocol.CommitMessageFile,
		"LANE_QUESTION_FILE=" + protocol.QuestionFile,
		"LANE_MCP_URL=" + protocol.MCPURL,
	}
	if model := w.Agent.Model; model != nil {
		env = append(env, "LANE_MODEL="+model.Name, "LANE_MODEL_URL="+protocol.ModelURL)
	}
	return env
}
