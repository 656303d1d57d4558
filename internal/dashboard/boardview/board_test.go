package boardview

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

func minute(n int) metav1.Time { return metav1.NewTime(time.Unix(int64(60*n), 0)) }

func newLane(name string, phase v1alpha1.Phase, created int) *v1alpha1.AgentLane {
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, CreationTimestamp: minute(created)},
		Status:     v1alpha1.LaneStatus{Phase: phase},
	}
}

func parse(t *testing.T, query string) Filter {
	values, _ := url.ParseQuery(query)
	filter, err := ParseFilter(values)
	if err != nil {
		t.Fatal(err)
	}
	return filter
}

func TestOf(t *testing.T) {
	lanes := []*v1alpha1.AgentLane{
		newLane("new", "", 1), newLane("plan", v1alpha1.PhasePlanning, 2), newLane("act", v1alpha1.PhaseActing, 3),
		newLane("sign", v1alpha1.PhaseReviewing, 4), newLane("slow", v1alpha1.PhaseSucceeded, 0), newLane("quick", v1alpha1.PhaseFailed, 5),
	}
	lanes[2].Namespace, lanes[2].Labels, lanes[2].Spec.Brief = "blog", map[string]string{"team": "web"}, "Fix the Redirect."
	lanes[4].Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, LastTransitionTime: minute(9)}}
	roles := func(lane *v1alpha1.AgentLane) []string {
		return map[string][]string{"plan": {"lead"}, "sign": {"security"}}[lane.Name]
	}
	for _, c := range []struct {
		query  string
		hidden bool
		want   string
	}{
		{query: "", want: "new | act plan | sign | slow quick"},
		{query: "phase=Planning&phase=Failed", want: "plan | quick"},
		{query: "workspace=blog", want: "act"},
		{query: "q=REDIRECT+fix", want: "act"},
		{query: "q=redirect+absent"},
		{query: "q=team=web", want: "act"},
		{query: "q=team!=web+pl", want: "plan"},
		{query: "q==("},
		{query: "view=review", want: "plan sign"},
		{query: "q=act", hidden: true, want: "act"},
		{query: "q=redirect", hidden: true},
		{query: "q=team=web", hidden: true},
	} {
		var got []string
		for _, column := range Of(lanes, parse(t, c.query), Viewer{Details: !c.hidden, Roles: roles}).Columns {
			var names []string
			for _, card := range column.Cards {
				names = append(names, card.Name)
			}
			if len(names) > 0 {
				got = append(got, strings.Join(names, " "))
			}
		}
		if got := strings.Join(got, " | "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestEveryPhaseHasOneColumn(t *testing.T) {
	for _, phase := range view.Phases {
		if board := Of([]*v1alpha1.AgentLane{newLane("fix", phase, 0)}, Filter{}, Viewer{}); board.Matching != 1 {
			t.Errorf("a lane that is %s is shown %d times", phase, board.Matching)
		}
	}
}

func TestALongColumnLeadsToItsRest(t *testing.T) {
	var lanes []*v1alpha1.AgentLane
	for i := range ColumnLimit + 1 {
		lanes = append(lanes, newLane(fmt.Sprint("fix-", i), v1alpha1.PhasePending, i))
	}
	cut := Of(lanes, parse(t, "q=fix"), Viewer{}).Columns[0]
	if cut.Count != len(lanes) || len(cut.Cards) != ColumnLimit || cut.All != "/?all=1&phase=Pending&q=fix" {
		t.Fatalf("got %d cards of %d, and %q", len(cut.Cards), cut.Count, cut.All)
	}
	if whole := Of(lanes, parse(t, cut.All[2:]), Viewer{}).Columns; len(whole) != 1 || len(whole[0].Cards) != len(lanes) || whole[0].All != "" {
		t.Errorf("got %+v", whole)
	}
}

func TestParseFilterRefuses(t *testing.T) {
	for want, query := range map[string]url.Values{
		"Pending, Planning": {"phase": {"done"}}, "takes review": {"view": {"mine"}}, "256": {"q": {strings.Repeat("x", 257)}},
	} {
		if _, err := ParseFilter(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCard(t *testing.T) {
	lane := newLane("fix", v1alpha1.PhaseBlocked, 1)
	lane.Spec.Brief = "\nFix \u202ethis.\nMore."
	lane.Status.WaitingFor = "an answer: which key?"
	lane.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: "NeedsAnswer", Message: "the agent asks: which key?"}}
	lane.Status.Requirements = []v1alpha1.Requirement{
		{Name: "lint", State: v1alpha1.StateBypassed}, {Name: "docs", State: v1alpha1.StateSkipped},
		{Name: "test", State: v1alpha1.StateFailed}, {Name: "e2e", State: v1alpha1.StateFailed},
	}
	want := Card{
		Namespace: "shop", Name: "fix", Phase: v1alpha1.PhaseBlocked, Time: minute(1).Time,
		Subject: "Fix \ufffdthis.", Standing: "Waits for an answer: which key?",
		Marks:  []Mark{{"lint", v1alpha1.StateBypassed}, {"test", v1alpha1.StateFailed}, {"e2e", v1alpha1.StateFailed}},
		Alerts: []Alert{{v1alpha1.StateFailed, "test, e2e"}, {v1alpha1.StateBypassed, "lint"}},
	}
	if diff := cmp.Diff(want, cardOf(lane, nil, true)); diff != "" {
		t.Error(diff)
	}
	want.Subject, want.Standing = "", "NeedsAnswer"
	if diff := cmp.Diff(want, cardOf(lane, nil, false)); diff != "" {
		t.Errorf("without details: %s", diff)
	}
}
