package state

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// MaxErrors in a row block the lane.
	MaxErrors = 3
	// maxOutages in a row block the lane. With pauses that double, that takes 20 minutes at least.
	maxOutages       = 8
	firstOutagePause = 10 * time.Second
	// maxOutagePause keeps a forge with a wrong clock from parking the lane.
	maxOutagePause = 2 * time.Hour
)

// Busy reports whether a run is under way.
func (l *Lane) Busy() bool { return l.Status.Run != nil || len(l.Status.Reviews) > 0 }

// EachRun visits the runs under way. visit may close its run.
func (l *Lane) EachRun(visit func(*v1alpha1.Run)) {
	var pods []string
	for _, run := range l.Status.UnderWay() {
		pods = append(pods, run.Pod)
	}
	for _, name := range pods {
		visit(l.Status.RunIn(name))
	}
}

// NewRun takes the next sequence for a run. Its pod follows in a later decision, once the run is stored.
func (l *Lane) NewRun(step v1alpha1.Step) v1alpha1.Run {
	l.Status.Sequence++
	l.RunTerms = l.Terms.Digest()
	return v1alpha1.Run{
		Sequence:  l.Status.Sequence,
		Step:      step,
		Attempt:   l.Status.Attempts,
		Pod:       requirements.Name(l.Stored, fmt.Sprintf("%d-%s", l.Status.Sequence, step)),
		StartTime: metav1.NewTime(l.Now),
	}
}

// Close moves a run to the history. The controller deletes its pod.
func (l *Lane) Close(underWay *v1alpha1.Run, outcome v1alpha1.Outcome, message string) {
	run := *underWay
	run.Outcome, run.Message, run.EndTime = outcome, text.Line(message, MaxMessage), new(metav1.NewTime(l.Now))
	run.Revision, run.Activity, run.Images = l.Status.Revision, v1alpha1.Activity{}, l.Pods[run.Pod].Resolved
	looked := run.Step == v1alpha1.StepFollow
	if looked { // only the last is kept, or they would push the agent's runs out
		l.Status.History = slices.DeleteFunc(l.Status.History, func(r v1alpha1.Run) bool { return r.Step == run.Step })
	}
	if looked && outcome != v1alpha1.OutcomeCompleted {
		l.Pull.Told.Comment = "" // it has used up its hint, and nobody knows what it has told the forge
	}
	l.Status.Run, l.Status.History = nil, Last(append(l.Status.History, run), maxHistory)
	l.Status.Reviews = slices.DeleteFunc(l.Status.Reviews, func(r v1alpha1.Run) bool { return r.Sequence == run.Sequence })
	if !looked && (outcome == v1alpha1.OutcomeCompleted || outcome == v1alpha1.OutcomeFailed) {
		*l.errorsOf(run.Member) = 0
	}
	l.Reopen(func(r v1alpha1.Requirement) bool {
		return r.State == v1alpha1.StateRunning && (r.Sequence == run.Sequence || r.Type == v1alpha1.EvidenceReview)
	})
}

// InterruptRuns gives up the runs, if there are any.
func (l *Lane) InterruptRuns(why string) {
	l.EachRun(func(run *v1alpha1.Run) { l.Close(run, v1alpha1.OutcomeInterrupted, why) })
}

// Fail closes a run that gave no answer. The lane tries again, unless the problem is an obstacle or keeps coming back.
func (l *Lane) Fail(run *v1alpha1.Run, p protocol.Problem) {
	step, errors, spent := run.Step, l.errorsOf(run.Member), run.Activity.Usage.Requests > 0
	l.Close(run, v1alpha1.OutcomeError, p.Message)
	l.Emit(true, "RunError", fmt.Sprintf("the %s step gave no answer: %s", step, p.Message))
	if l.Spec.Probe {
		p.Obstacle = cmp.Or(p.Obstacle, reason.ProbeFailed) // someone is waiting to hear it
	}
	switch *errors++; {
	case p.Obstacle != "":
	case !p.RetryAt.IsZero() && *errors < maxOutages:
		l.NotBefore = new(l.comeBack(p, firstOutagePause<<(*errors-1)))
	case !p.RetryAt.IsZero():
		p.Obstacle, p.Message = reason.ForgeUnavailable, fmt.Sprintf("the forge was busy or down %d times in a row: %s", *errors, p.Message)
	case *errors >= MaxErrors:
		p.Obstacle, p.Message = reason.RepeatedErrors, fmt.Sprintf("%d errors in a row, the last in the %s step: %s", *errors, step, p.Message)
	}
	if p.Obstacle != "" {
		*errors = 0
		l.Obstruct(p.Obstacle, p.Message, spent)
	}
}

// FailLook closes a look at the pull request that gave no answer. A lane that
// stopped looking would not hear of a dismissed review, so it never gives up.
func (l *Lane) FailLook(run *v1alpha1.Run, p protocol.Problem) {
	const firstPause, doublings = 2 * time.Second, 8
	l.Close(run, v1alpha1.OutcomeError, p.Message)
	l.Emit(true, "RunError", "the pull request could not be followed: "+p.Message)
	errors := cmp.Or(l.Pull.Trouble, &Trouble{}).Errors + 1
	if errors >= maxOutages {
		p.Obstacle = cmp.Or(p.Obstacle, reason.ForgeUnavailable)
	}
	l.Pull.Trouble = &Trouble{
		Obstacle: Obstacle{Reason: p.Obstacle, Message: text.Line(p.Message, MaxMessage), Terms: l.RunTerms},
		Errors:   errors, NotBefore: metav1.NewTime(l.Now.Add(firstPause << min(errors-1, doublings))),
	}
	if p.RetryAt.After(l.Now) {
		l.NotBefore = new(l.comeBack(p, 0))
	}
}

// comeBack is after a pause, or when the forge has asked for if that is later.
func (l *Lane) comeBack(p protocol.Problem, pause time.Duration) metav1.Time {
	if p.RetryAt.After(l.Now) {
		pause = max(pause, p.RetryAt.Sub(l.Now).Truncate(time.Second)+time.Second) // the status keeps whole seconds
	}
	return metav1.NewTime(l.Now.Add(min(pause, maxOutagePause)))
}

// Obstruct blocks the lane until a person acts.
func (l *Lane) Obstruct(reason, message string, spent bool) {
	l.Obstacle = &Obstacle{Reason: reason, Message: text.Line(message, MaxMessage), Terms: l.RunTerms, Spent: spent}
}

// errorsOf points to a count of errors in a row. Each member of the committee has its own, which another's answer does not reset.
func (l *Lane) errorsOf(member v1alpha1.Name) *int32 {
	if i := slices.IndexFunc(l.Status.Committee, func(s v1alpha1.Seat) bool { return s.Member == member }); i >= 0 {
		return &l.Status.Committee[i].Errors
	}
	return &l.Errors
}
