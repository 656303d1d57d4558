package runner

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// watchRefusals returns a function that names the connections refused from now on.
func (w *warden) watchRefusals() func() string {
	before := w.journal.Activity().Refusals
	return func() string { return refusedSince(before, w.journal.Activity().Refusals) }
}

// refusedSince continues a sentence about a command that failed. It is empty if nothing was refused.
func refusedSince(before, now protocol.Tally) string {
	var hosts []string
	for _, item := range now.Items {
		if !slices.Contains(before.Items, item) {
			hosts = append(hosts, item.Name)
		}
	}
	if len(hosts) == 0 {
		return ""
	}
	slices.Sort(hosts)
	return ", and was refused a connection to " + text.Line(strings.Join(hosts, ", "), 240) + " (sandbox.egress lists what it may reach)"
}
