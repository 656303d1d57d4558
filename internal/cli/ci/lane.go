package ci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The labels that say which job made a lane.
const (
	labelRun     = "ci.lanekeeper.dev/run"
	labelAttempt = "ci.lanekeeper.dev/attempt"
)

// The API's limits.
const (
	maxText = 16384
	maxURL  = 512
)

// Lane returns the lane that an event asks for, without a namespace.
func (e Event) Lane(o Options) (*v1alpha1.AgentLane, error) {
	if err := e.complete(); err != nil {
		return nil, err
	}
	brief, err := e.brief(o)
	if err != nil {
		return nil, err
	}
	askers, err := e.askers(o.Users)
	if err != nil {
		return nil, err
	}
	lane := &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{
			Name:   e.name(o),
			Labels: map[string]string{labelRun: e.Job.Run, labelAttempt: e.Job.Attempt},
		},
		Spec: v1alpha1.LaneSpec{
			Repository: cmp.Or(o.Repository, e.Repository), Ref: e.Ref, Head: e.Head,
			Brief: clip(brief), Agent: o.Agent, Scope: v1alpha1.ListOf[v1alpha1.Glob](o.Scope),
			RequestedFor: cmp.Or(askers[0].User, askers[0].Login), AskedBy: askers,
		},
	}
	switch e.Kind {
	case Labelled, Commented:
		issue := &v1alpha1.Issue{Text: clip(e.Title + "\n\n" + e.Body)}
		if len(e.URL) <= maxURL { // a part of an address would lead elsewhere
			issue.URL = e.URL
		}
		lane.Spec.Context.Issue = issue
	case BuildFailed:
		if e.Head == "" { // only then is it the base that is broken
			lane.Spec.Fixes = v1alpha1.ListOf[v1alpha1.Name](o.Fixes)
		}
	case Queued: // these settings are for an agent's work
		lane.Spec.Agent, lane.Spec.Scope = "", nil
	case Manual:
	}
	return lane, nil
}

// name lets the API server be the one to tell a redelivery: it refuses a second lane of a name.
func (e Event) name(o Options) string {
	parts := []string{"lanekeeper.dev/trigger/v1", e.Repository, e.Identity, o.Repository, o.Agent}
	if e.Job.Rerun {
		parts = append(parts, e.Job.Run, e.Job.Attempt)
	}
	return fmt.Sprintf("%s-%d-%s", e.Kind, e.Number, digest.Hex(10, parts...))
}

// FirstName is the name of the lane that the job's first execution made.
func (e Event) FirstName(o Options) string {
	e.Job.Rerun = false
	return e.name(o)
}

// Repeats reports whether an earlier execution of this job made the lane. That
// shows a rerun where the CI system does not say so.
func (j Job) Repeats(lane *v1alpha1.AgentLane) bool {
	return lane.Labels[labelRun] == j.Run && lane.Labels[labelAttempt] != j.Attempt
}

func clip(s string) string { return text.Head(strings.TrimSpace(text.Printable(s)), maxText) }

// askers lists those who must not sign the lane off, starting with the event's person.
func (e Event) askers(users Users) ([]v1alpha1.Asker, error) {
	var askers []v1alpha1.Asker
	add := func(login, user string) {
		if login != "" && !slices.ContainsFunc(askers, func(a v1alpha1.Asker) bool { return strings.EqualFold(a.Login, login) }) {
			askers = append(askers, v1alpha1.Asker{Login: login, User: user})
		}
	}
	starters := []string{e.Person.Login}
	if e.Job.Rerun && e.Job.Starter != "" {
		starters = append(starters, e.Job.Starter)
	}
	for _, login := range starters {
		user, err := users.Name(login)
		if err != nil {
			return nil, err
		}
		add(login, user)
	}
	// Anyone can write an issue. Someone whom users leaves out is not of the team, and must not keep it from signing off.
	for _, login := range append([]string{e.Author.Login}, e.Earlier...) {
		if user, err := users.Name(login); err == nil {
			add(login, user)
		}
	}
	return askers, nil
}
