package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/ci"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// ciSettings come from the environment, so that no script has to quote them.
type ciSettings struct {
	ci.Options
	namespace string
	// allow, unless it is empty, takes the place of asking the forge who has write access.
	allow   []string
	token   string
	timeout time.Duration
	goal    view.Goal
}

// ciTimeout ends the wait within the hour after which GitLab, by default, kills a job.
const ciTimeout = "50m"

func readCISettings(getenv func(string) string) (s ciSettings, err error) {
	get := func(name string) string { return strings.TrimSpace(getenv("LANEKEEPER_" + name)) }
	s = ciSettings{
		Options: ci.Options{
			Label: cmp.Or(get("LABEL"), "lanekeeper"), Command: cmp.Or(get("COMMAND"), "/lane"),
			Brief: get("BRIEF"), Repository: get("REPOSITORY"), Agent: get("AGENT"),
			Scope: ci.Lines(get("SCOPE")), Fixes: ci.Lines(get("FIXES")),
		},
		namespace: get("NAMESPACE"), allow: ci.Lines(get("ALLOW")), token: get("TOKEN"),
	}
	if len(strings.Fields(s.Command)) != 1 {
		return s, fmt.Errorf("the command must be one word, such as /lane, not %q", s.Command)
	}
	if s.timeout, err = time.ParseDuration(cmp.Or(get("TIMEOUT"), ciTimeout)); err != nil || s.timeout <= 0 {
		return s, fmt.Errorf("the timeout must be a duration above 0, such as 30m, not %q", get("TIMEOUT"))
	}
	until, err := choice("until", get("UNTIL"), v1alpha1.UntilOpened, v1alpha1.UntilMerged)
	if err != nil {
		return s, err
	}
	s.goal.Merged = until == v1alpha1.UntilMerged
	s.Users, err = ci.ParseUsers(ci.Lines(get("USERS")))
	return s, err
}
