package gate

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// maxErrors in a row block the lane.
	maxErrors = 3
	// maxHistory and maxMessage are bounds of the status' schema.
	maxHistory = 40
	maxMessage = 1024
)

func (d *decider) busy() bool { return d.status.Run != nil || len(d.status.Reviews) > 0 }

// eachRun turns to the runs under way, one after another. do may close its run.
func (d *decider) eachRun(do func()) {
	var pods []string
	for _, run := range d.status.UnderWay() {
		pods = append(pods, run.Pod)
	}
	for _, name := range pods {
		d.run, d.pod = d.status.RunIn(name), d.Pods[name]
		do()
	}
	d.run, d.pod = nil, Pod{}
}

// concludeRun takes in the answer of a run, if it is over.
func (d *decider) concludeRun() {
	run := d.run
	if d.pod.Report != nil {
		d.track(d.pod.Report.Activity)
	} else if d.pod.Activity != nil {
		d.track(*d.pod.Activity)
	}
	var report protocol.Report
	problem := d.pod.Problem
	switch {
	case d.podLost():
		problem = &protocol.Problem{Message: fmt.Sprintf("pod %s disappeared before it gave an answer", run.Pod)}
	case d.pod.Report != nil:
		report = *d.pod.Report
	case problem == nil:
		return
	}
	if !run.Step.CallsHost() { // a slow git host is not the agent's doing
		d.status.Usage.Seconds += d.pod.Seconds
	}
	problem = cmp.Or(problem, &protocol.Problem{Message: fmt.Sprintf("pod %s reported on another step", run.Pod)})

	switch {
	case run.Step == v1alpha1.StepPrepare && report.Prepare != nil:
		d.concludePrepare(*report.Prepare)
	case run.Step.RunsAgent() && report.Agent != nil:
		d.concludeAgent(*report.Agent)
	case run.Step == v1alpha1.StepReview:
		d.concludeReview(*cmp.Or(report.Agent, &protocol.AgentReport{Problem: problem}))
	case run.Step == v1alpha1.StepBaseline && report.Baseline != nil:
		d.concludeBaseline(*report.Baseline)
	case run.Step == v1alpha1.StepProbe && report.Agent != nil:
		d.concludeProbe(*report.Agent)
	case run.Step == v1alpha1.StepVerify:
		d.concludeVerification(*cmp.Or(report.Verify, &protocol.VerifyReport{Problem: problem}))
	case run.Step == v1alpha1.StepPublish && report.Publish != nil:
		d.concludePublish(*report.Publish)
	case run.Step == v1alpha1.StepStatus && report.Status != nil:
		d.concludeStatus(*report.Status)
	default:
		d.failRun(*problem)
	}
}

// podLost reports whether the run has had a pod that is gone. After a crash, its
// Evidence may be the only trace, and would outrank whatever a second pod found.
func (d *decider) podLost() bool {
	run := d.run
	if run.PodUID != "" {
		return run.PodUID != d.pod.UID
	}
	return d.pod.UID == "" && slices.ContainsFunc(d.Evidence, func(e v1alpha1.Evidence) bool { return e.Spec.Producer.Pod == run.Pod })
}

// failRun closes a run that gave no answer.
func (d *decider) failRun(p protocol.Problem) {
	step, errors, spent := d.run.Step, d.errorsOf(d.run), d.run.Activity.Usage.Requests > 0
	d.closeRun(v1alpha1.OutcomeError, p.Message)
	d.emit(true, "RunError", fmt.Sprintf("the %s step gave no answer: %s", step, p.Message))
	if d.Lane.Spec.Probe {
		p.Obstacle = cmp.Or(p.Obstacle, "ProbeFailed") // someone is waiting to hear it
	}
	switch *errors++; {
	case p.Obstacle != "":
	case !p.RetryAt.IsZero():
		p = d.sitOut(p, *errors)
	case *errors >= maxErrors:
		p = protocol.Problem{Obstacle: "RepeatedErrors", Message: fmt.Sprintf("%d errors in a row, the last in the %s step: %s", *errors, step, p.Message)}
	}
	if p.Obstacle != "" {
		*errors = 0
		d.books.Obstacle = &v1alpha1.Obstacle{Reason: p.Obstacle, Message: text.Line(p.Message, maxMessage), Terms: d.books.RunTerms, Spent: spent}
	}
}

// errorsOf points to the count of errors in a row that a run adds to. Each member
// has its own, which another's answer does not reset.
func (d *decider) errorsOf(run *v1alpha1.Run) *int32 {
	if seat := d.seat(run.Member); seat != nil {
		return &seat.Errors
	}
	return &d.books.Errors
}

// interruptRuns gives up the runs, if there are any. The controller deletes their pods.
func (d *decider) interruptRuns(why string) {
	d.eachRun(func() { d.closeRun(v1alpha1.OutcomeInterrupted, why) })
}

func (d *decider) closeRun(outcome v1alpha1.Outcome, message string) {
	run := *d.run
	run.Outcome, run.Message, run.EndTime = outcome, text.Line(message, maxMessage), new(metav1.NewTime(d.Now))
	run.Revision, run.Activity, run.Images = d.status.Revision, v1alpha1.Activity{}, d.pod.Resolved
	d.status.Run, d.status.History, d.books.OnBase = nil, appendBounded(d.status.History, run, maxHistory), ""
	d.status.Reviews = slices.DeleteFunc(d.status.Reviews, func(r v1alpha1.Run) bool { return r.Sequence == run.Sequence })
	if outcome == v1alpha1.OutcomeCompleted || outcome == v1alpha1.OutcomeFailed {
		*d.errorsOf(&run) = 0
	}
	d.reopen(func(r v1alpha1.Requirement) bool {
		return r.State == v1alpha1.StateRunning && (r.Sequence == run.Sequence || byCommittee(r))
	})
}
