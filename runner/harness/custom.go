package harness

import "errors"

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
