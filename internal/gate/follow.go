package gate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// followRuns waits for the reserved runs, and launches the pods that do not exist yet.
func (d *decider) followRuns() {
	given := len(d.status.UnderWay())
	d.eachRun(func() {
		if d.pod.UID == "" && !d.stillDue(d.run.Step) {
			d.closeRun(v1alpha1.OutcomeInterrupted, "the lane changed before the pod was created")
		} else if d.run.Step == v1alpha1.StepReview && d.moot() {
			d.closeRun(v1alpha1.OutcomeInterrupted, mootReview)
		}
	})
	if len(d.status.UnderWay()) < given {
		d.assess()
	}
	if !d.busy() {
		if !d.status.Phase.Final() {
			d.advance()
		}
		return
	}
	d.eachRun(func() {
		d.run.PodUID = d.pod.UID
		if at := d.pod.Recheck; d.out.Recheck.IsZero() || !at.IsZero() && at.Before(d.out.Recheck) {
			d.out.Recheck = at
		}
		if d.pod.UID == "" {
			d.out.Launches = append(d.out.Launches, Launch{Run: *d.run, Task: d.task(), Terms: d.terms})
		}
	})
	d.wait = d.runWait()
}

// stillDue reports whether a step may begin now, however long ago it was reserved.
func (d *decider) stillDue(step v1alpha1.Step) bool {
	switch {
	case d.suspends(step), d.unprepared(step):
		return false
	case step == v1alpha1.StepPlan && string(d.plannedFor()) != d.planDefinition():
		return false
	case step == v1alpha1.StepPublish:
		return d.readyToPublish()
	case step == v1alpha1.StepStatus:
		return d.verdict() == d.books.Verdict
	case step == v1alpha1.StepPrepare:
		_, hold := d.dependencies()
		return hold == nil
	case step.RunsAgent():
		return d.exhausted() == nil && d.mode() != v1alpha1.ModeVerifyOnly
	case step == v1alpha1.StepReview:
		return d.exhaustedFor(len(d.status.Reviews)) == nil
	case step == v1alpha1.StepBaseline:
		check, exists := d.terms.Check(d.books.OnBase)
		return exists && !check.External
	}
	return true
}

func (d *decider) runWait() wait {
	var w wait
	runs := d.status.UnderWay()
	switch run := runs[0]; run.Step {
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
	case v1alpha1.StepReview:
		var members []string
		for _, review := range runs {
			members = append(members, string(review.Member))
		}
		names := strings.Join(members, ", ")
		w = wait{"CommitteeReviewing", "review by " + names, fmt.Sprintf("agents are reviewing revision %s: %s", d.status.Revision, names)}
	case v1alpha1.StepProbe:
		w = wait{"Probing", "the probe", "trying the images, the sandbox and the model"}
	case v1alpha1.StepStatus:
		w = wait{"SettingStatus", "the commit status", fmt.Sprintf("setting the status of %s to %s", cmp.Or(d.judged(), "the commit on "+d.branch()), d.books.Verdict)}
	case v1alpha1.StepPublish:
		w = wait{"Pushing", "the push", fmt.Sprintf("pushing revision %s to %s", d.status.Revision, d.branch())}
	}
	for _, run := range runs {
		if why := d.Pods[run.Pod].Waiting; why != "" {
			return wait{"PodWaiting", "its pod: " + why, w.message + ", but its pod waits: " + why}
		}
	}
	return w
}
