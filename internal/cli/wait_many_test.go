package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func membersIn(phases string) (members []*member) {
	for i, phase := range strings.Fields(phases) {
		lane := &v1alpha1.AgentLane{Status: v1alpha1.LaneStatus{Phase: v1alpha1.Phase(phase), WaitingFor: "it\x1b[2J"}}
		members = append(members, &member{name: fmt.Sprint("lane-", i), lane: lane})
	}
	return members
}

func TestTheWorstOutcomeIsTheExitStatus(t *testing.T) {
	for phases, want := range map[string]int{"Succeeded Succeeded": 0, "Succeeded Acting": 5, "Acting Blocked": 3, "Blocked Cancelled Succeeded": 1} {
		members := membersIn(phases)
		expect.Alike(t, phases, exitStatus(members, members, view.Goal{}), want)
		expect.Alike(t, phases+", with no wait", exitStatus(members, nil, view.Goal{}), 0)
	}
}

func TestProgressOfMany(t *testing.T) {
	var log, screen strings.Builder
	members, lines, table := membersIn("Succeeded Succeeded Acting"), newDisplay(&log), newDisplay(&screen)
	table.height = func() int { return 5 }
	for _, phase := range []v1alpha1.Phase{"Acting", "Acting", "Verifying"} {
		members[2].lane.Status.Phase = phase
		screen.Reset()
		lines.show(members)
		table.show(members)
	}
	expect.Alike(t, "lines in "+log.String(), strings.Count(log.String(), "\n"), 4)
	expect.Lacks(t, log.String(), "\x1b")
	expect.Contains(t, screen.String(), "lane-2  Verifying", "3 lanes: 2 Succeeded, 1 Verifying")
	expect.Alike(t, "lines erased", strings.Count(screen.String(), "\x1b[A"), 4)
	expect.Lacks(t, screen.String(), "lane-1", "\x1b[2J")
}
