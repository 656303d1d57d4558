package retention

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

type lane = v1alpha1.AgentLane

func TestLaneExpiry(t *testing.T) {
	const never = time.Duration(0)
	for name, c := range map[string]struct {
		change func(*lane)
		after  time.Duration
	}{
		"sealed":              {func(*lane) {}, time.Minute},
		"blocked":             {func(l *lane) { l.Status.Phase = v1alpha1.PhaseBlocked }, never},
		"without its record":  {func(l *lane) { l.Status.Record = v1alpha1.RecordStatus{} }, never},
		"with an old record":  {func(l *lane) { l.Status.Record.Decisions = 1 }, never},
		"retracting a status": {func(l *lane) { l.Status.Afterward = v1alpha1.AfterwardRetracting }, never},
		"being deleted":       {func(l *lane) { l.DeletionTimestamp = new(metav1.NewTime(now)) }, never},
		"kept":                {func(l *lane) { l.Labels = map[string]string{"lanekeeper.dev/keep": ""} }, never},
		"from Flux":           {func(l *lane) { l.Labels = map[string]string{"kustomize.toolkit.fluxcd.io/name": "lanes"} }, never},
		"from Argo CD":        {func(l *lane) { l.Annotations = map[string]string{"argocd.argoproj.io/tracking-id": "lanes"} }, never},
		"from CI":             {func(l *lane) { l.Labels = map[string]string{"ci.lanekeeper.dev/run": "1"} }, time.Minute},
		"restored later":      {func(l *lane) { l.CreationTimestamp = metav1.NewTime(now.Add(day)) }, day + time.Minute},
		"not yet remembered":  {func(l *lane) { l.Status.Context.Remembered = false }, time.Hour},
		"spent today":         {func(l *lane) { l.Status.Queue.Day, l.Status.Queue.CostOnDay = "2030-03-20", "1" }, 12 * time.Hour},
		"spent yesterday":     {func(l *lane) { l.Status.Queue.Day, l.Status.Queue.CostOnDay = "2030-03-19", "1" }, time.Minute},
		"a probe": {func(l *lane) {
			l.Spec.Probe, l.Status.PhaseSince, l.Status.Record = true, l.Status.Record.Time, v1alpha1.RecordStatus{}
		}, time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			l := &lane{Status: v1alpha1.LaneStatus{
				Phase: v1alpha1.PhaseCancelled, Revision: "r", Context: v1alpha1.ContextStatus{Remembered: true},
				Record: v1alpha1.RecordStatus{Digest: "sha256:0", Time: new(metav1.NewTime(now))},
			}}
			c.change(l)
			at, expires := LaneExpiry(l, time.Minute)
			if expires != (c.after != never) || expires && at.Sub(now) != c.after {
				t.Errorf("got %v, %v; want it after %v", at, expires, c.after)
			}
			if _, expires := LaneExpiry(l, 0); expires {
				t.Error("the lane expires with no retention set")
			}
		})
	}
}

func TestALaneIsNeededUntilItsDependentsEnd(t *testing.T) {
	first := &lane{ObjectMeta: metav1.ObjectMeta{Name: "first"}}
	for _, c := range []struct {
		dependsOn string
		phase     v1alpha1.Phase
		want      bool
	}{
		{"first", "", true},
		{"first", v1alpha1.PhaseBlocked, true},
		{"first", v1alpha1.PhaseSucceeded, false},
		{"other", v1alpha1.PhasePending, false},
	} {
		peer := lane{Spec: v1alpha1.LaneSpec{DependsOn: []string{c.dependsOn}}, Status: v1alpha1.LaneStatus{Phase: c.phase}}
		if got := Needed(first, []lane{peer}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
