package cli

import (
	"fmt"
	"io"
	"time"

	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// progress turns the versions of a lane into lines of news. It never redraws, so
// that a terminal and a CI log read the same.
type progress struct {
	color   bool
	phase   v1alpha1.Phase
	message string
	// results holds the Evidence that was last told of each requirement.
	results map[string]string
}

// showProgress writes what is new in each version of a lane that it is given.
func showProgress(w io.Writer) func(*v1alpha1.AgentLane) {
	start, news := time.Now(), progress{color: printers.AllowsColorOutput(w)}
	return func(lane *v1alpha1.AgentLane) {
		_, _ = io.WriteString(w, news.since(lane, time.Since(start))) // a closed terminal is no reason to stop
	}
}

func (n *progress) since(lane *v1alpha1.AgentLane, elapsed time.Duration) string {
	p, status := &terminal.Page{Color: n.color}, lane.Status
	say := func(state terminal.Cell, what string) {
		const widest = len(v1alpha1.PhasePublishing)
		p.Pad(fmt.Sprintf("%6s  %*s", elapsed.Truncate(time.Second), max(0, widest-len(state.Text)), ""))
		p.Table("", [][]terminal.Cell{{state, terminal.Plain(what)}})
	}
	first := n.results == nil
	if first {
		n.results = map[string]string{}
	}
	for _, r := range status.Requirements {
		if settled := r.State == v1alpha1.StatePassed || view.Bypassed(r) || view.WentWrong(r); settled && n.results[r.Name] != r.Evidence {
			if n.results[r.Name] = r.Evidence; !first {
				say(terminal.Verdict(r.State), r.Name)
			}
		}
	}
	if phase, message := view.Progress(status); !view.Behind(lane) && (phase != n.phase || message != n.message) {
		n.phase, n.message = phase, message
		say(terminal.Verdict(phase), message)
	}
	return p.String()
}
