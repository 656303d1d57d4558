package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

// followRun waits for the reserved run, and launches its pod if there is none yet.
func (d *decider) followRun() {
	run := d.status.Run
	if d.Pod.UID == "" && !d.stillDue(run.Step) {
		d.interruptRun("the lane changed before the pod was created")
		d.assess()
		if d.status.Phase != v1alpha1.PhaseSucceeded {
			d.advance()
		}
		return
	}
	run.PodUID, d.out.Recheck = d.Pod.UID, d.Pod.Recheck
	d.wait = d.runWait()
	if d.Pod.UID == "" {
		d.out.Launch = &Launch{Run: *run, Task: d.task(), Terms: d.terms}
	}
}

// stillDue reports whether a step may begin now, however long ago it was reserved.
func (d *decider) stillDue(step v1alpha1.Step) bool {
	switch {
	case d.suspends(step), step.RunsAgent() && d.bundleStale():
		return false
	case step == v1alpha1.StepPublish:
		return len(d.where(unmet)) == 0 && !d.books.AttemptOwed && !d.books.RebaseOwed
	case step == v1alpha1.StepPrepare:
		_, hold := d.dependencies()
		return hold == nil
	case step.RunsAgent():
		return d.exhausted() == nil && d.mode() != v1alpha1.ModeVerifyOnly
	case step == v1alpha1.StepBaseline:
		check, exists := d.terms.Check(d.books.OnBase)
		return exists && !check.External
	}
	return true
}

func (d *decider) runWait() wait {
	var w wait
	switch run := d.status.Run; run.Step {
	case v1alpha1.StepPrepare:
		w = wait{"Preparing", "the base commit", "fetching the base commit of " + d.status.Repository}
	case v1alpha1.StepAgent:
		w = wait{"AgentRunning", "the agent", fmt.Sprintf("attempt %d is under way", run.Attempt)}
	case v1alpha1.StepVerify:
		names := strings.Join(d.where(func(r v1alpha1.Requirement) bool { return r.Sequence == run.Sequence }), ", ")
		w = wait{"ChecksRunning", names, fmt.Sprintf("verifying revision %s: %s", d.status.Revision, names)}
	case v1alpha1.StepPlan:
		w = wait{"PlanRunning", "the agent's plan", "the agent is making a plan"}
	case v1alpha1.StepDiagnose:
		w = wait{"Diagnosing", "a diagnosis", "the last attempt got nowhere, so the agent is looking for the cause before the next"}
	case v1alpha1.StepBaseline:
		w = wait{"BaselineRunning", d.books.OnBase + " on the base", fmt.Sprintf("running %s on the base commit", d.books.OnBase)}
	case v1alpha1.StepProbe:
		w = wait{"Probing", "the probe", "trying the images, the sandbox and the model"}
	case v1alpha1.StepPublish:
		w = wait{"Pushing", "the push", fmt.Sprintf("pushing revision %s to %s", d.status.Revision, d.branch())}
	}
	if d.Pod.Waiting != "" && d.Lane.Status.Run != nil && d.Lane.Status.Run.Sequence == d.status.Run.Sequence {
		w = wait{"PodWaiting", "its pod: " + d.Pod.Waiting, w.message + ", but its pod waits: " + d.Pod.Waiting}
	}
	return w
}

// concludeRun takes in the answer of the reserved run, if it is over.
func (d *decider) concludeRun() {
	run := d.status.Run
	if run == nil {
		return
	}
	if d.Pod.Report != nil {
		d.track(d.Pod.Report.Activity)
	} else if d.Pod.Activity != nil {
		d.track(*d.Pod.Activity)
	}
	var report protocol.Report
	problem := d.Pod.Problem
	switch {
	case d.podLost():
		problem = &protocol.Problem{Message: fmt.Sprintf("pod %s disappeared before it gave an answer", run.Pod)}
	case d.Pod.Report != nil:
		report = *d.Pod.Report
	case problem == nil:
		return
	}
	if run.Step != v1alpha1.StepPrepare && run.Step != v1alpha1.StepPublish { // a slow git host is not the agent's doing
		d.status.Usage.Seconds += d.Pod.Seconds
	}
	problem = cmp.Or(problem, &protocol.Problem{Message: fmt.Sprintf("pod %s reported on another step", run.Pod)})

	switch {
	case run.Step == v1alpha1.StepPrepare && report.Prepare != nil:
		d.concludePrepare(*report.Prepare)
	case run.Step.RunsAgent() && report.Agent != nil:
		d.concludeAgent(*report.Agent)
	case run.Step == v1alpha1.StepBaseline && report.Baseline != nil:
		d.concludeBaseline(*report.Baseline)
	case run.Step == v1alpha1.StepProbe && report.Agent != nil:
		d.concludeProbe(*report.Agent)
	case run.Step == v1alpha1.StepVerify:
		d.concludeVerification(*cmp.Or(report.Verify, &protocol.VerifyReport{Problem: problem}))
	case run.Step == v1alpha1.StepPublish && report.Publish != nil:
		d.status.Branch, d.status.Commit = d.branch(), report.Publish.Commit
		message := fmt.Sprintf("pushed revision %s to %s", d.status.Revision, d.status.Branch)
		d.closeRun(v1alpha1.OutcomeCompleted, message)
		d.end(v1alpha1.PhaseSucceeded, "Published", message)
	default:
		d.failRun(*problem)
	}
}

// podLost reports whether the run has had a pod that is gone. After a crash, its
// Evidence may be the only trace, and would outrank whatever a second pod found.
func (d *decider) podLost() bool {
	run := d.status.Run
	if run.PodUID != "" {
		return run.PodUID != d.Pod.UID
	}
	return d.Pod.UID == "" && slices.ContainsFunc(d.Evidence, func(e v1alpha1.Evidence) bool { return e.Spec.Producer.Pod == run.Pod })
}

// failRun closes a run that gave no answer.
func (d *decider) failRun(p protocol.Problem) {
	step := d.status.Run.Step
	d.closeRun(v1alpha1.OutcomeError, p.Message)
	d.emit(true, "RunError", fmt.Sprintf("the %s step gave no answer: %s", step, p.Message))
	if d.Lane.Spec.Probe {
		p.Obstacle = cmp.Or(p.Obstacle, "ProbeFailed") // someone is waiting to hear it
	}
	if d.books.Errors++; p.Obstacle == "" && d.books.Errors >= maxErrors {
		p = protocol.Problem{Obstacle: "RepeatedErrors", Message: fmt.Sprintf("%d errors in a row, the last in the %s step: %s", maxErrors, step, p.Message)}
	}
	if p.Obstacle != "" {
		d.books.Errors = 0
		d.books.Obstacle = &v1alpha1.Obstacle{Reason: p.Obstacle, Message: text.Line(p.Message, maxMessage), Terms: d.books.RunTerms}
	}
}

// interruptRun gives up the run, if there is one. The controller deletes its pod.
func (d *decider) interruptRun(why string) {
	if d.status.Run != nil {
		d.closeRun(v1alpha1.OutcomeInterrupted, why)
	}
}

func (d *decider) closeRun(outcome v1alpha1.Outcome, message string) {
	run := *d.status.Run
	run.Outcome, run.Message, run.EndTime = outcome, text.Line(message, maxMessage), new(metav1.NewTime(d.Now))
	run.Revision, d.books.RunActivity = d.status.Revision, v1alpha1.Activity{}
	d.status.Run, d.status.History, d.books.OnBase = nil, appendBounded(d.status.History, run, maxHistory), ""
	if outcome == v1alpha1.OutcomeCompleted || outcome == v1alpha1.OutcomeFailed {
		d.books.Errors = 0
	}
	d.reopen(func(r v1alpha1.Requirement) bool {
		return r.State == v1alpha1.StateRunning && r.Sequence == run.Sequence
	})
}
