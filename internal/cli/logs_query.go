package cli

import (
	"cmp"
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// logQuery says which of a lane's logs is wanted. Its zero value is the latest agent's.
type logQuery struct {
	attempt int32
	// step is set for a plan or a diagnosis.
	step            v1alpha1.Step
	report, base    bool
	check, evidence string
	// member is set for a review.
	member string
}

// logSource is an artifact, a run's journal, or else the summary of Evidence that has no log.
type logSource struct {
	title    string
	artifact *v1alpha1.Artifact
	journal  *v1alpha1.Run
	summary  string
}

func (q logQuery) needsEvidence() bool { return q.check != "" || q.evidence != "" }

func (q logQuery) find(lane *v1alpha1.AgentLane, evidence []v1alpha1.Evidence) (logSource, error) {
	switch {
	case q.member != "":
		return q.reviewLog(lane)
	case !q.needsEvidence():
		return q.agentLog(lane)
	case q.base:
		return baseLog(lane, q.check, laneclient.NewestFirst(evidence))
	}
	return q.pick(lane, laneclient.NewestFirst(evidence))
}

// agentLog never falls back to an earlier attempt, which would be mistaken for the latest.
func (q logQuery) agentLog(lane *v1alpha1.AgentLane) (logSource, error) {
	runs := runsOf(lane, cmp.Or(q.step, v1alpha1.StepAgent))
	switch {
	case len(runs) > 0:
	case q.step != "":
		return logSource{}, fmt.Errorf("lane %s has no %s run in its history", lane.Name, q.step)
	case lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly:
		return logSource{}, fmt.Errorf("lane %s only verifies, and runs no agent: --check NAME prints a check's log", lane.Name)
	case len(runsOf(lane, v1alpha1.StepPlan)) > 0:
		return logSource{}, fmt.Errorf("the agent of lane %s has only planned so far: --plan prints that log", lane.Name)
	default:
		return logSource{}, fmt.Errorf("no agent of lane %s has started yet: `kubectl lane logs -f %[1]s` waits for one", lane.Name)
	}
	attempt := cmp.Or(q.attempt, runs[0].Attempt)
	if q.step == v1alpha1.StepPlan {
		runs = runs[:1] // plans share an attempt, and an earlier one is another plan
	}
	run, have := findAttempt(runs, attempt, func(r v1alpha1.Run) bool { _, ok := q.sourceIn(r); return ok })
	if run != nil {
		source, _ := q.sourceIn(*run)
		return source, nil
	}
	what, underWay := "log", ""
	if q.report {
		what = "report"
	}
	if runs[0].Attempt == attempt && !ended(runs[0]) {
		underWay = ", which is under way"
	}
	return logSource{}, fmt.Errorf("lane %s has no %s of %s%s; attempts with a %[2]s: %[5]s",
		lane.Name, what, runName(v1alpha1.Run{Step: q.step, Attempt: attempt}), underWay, have)
}

func (q logQuery) sourceIn(run v1alpha1.Run) (source logSource, ok bool) {
	if q.report {
		return logSource{title: "The agent's report of " + runName(run), artifact: run.Report}, run.Report != nil
	}
	title := "The agent's log of " + runName(run)
	switch {
	case run.Log != nil:
		return logSource{title: title, artifact: run.Log}, true
	case !ended(run):
		return logSource{title: title + " so far; -f follows it", journal: &run}, true
	default:
		title += ", as far as it was published before the run ended: " + text.Line(run.Message, noteLength)
		return logSource{title: title, journal: &run}, run.PodUID != ""
	}
}

// pick takes the lane's Evidence, newest first.
func (q logQuery) pick(lane *v1alpha1.AgentLane, evidence []v1alpha1.Evidence) (_ logSource, err error) {
	if q.evidence != "" {
		e, have := lookUp(evidence, q.evidence, func(e v1alpha1.Evidence) (string, bool) { return e.Name, true })
		if e == nil {
			return logSource{}, fmt.Errorf("lane %s has no Evidence named %q; it has: %s", lane.Name, q.evidence, have)
		}
		return evidenceLog(lane, *e, evidence)
	}
	subject, revision := "lane "+lane.Name, ""
	if q.attempt > 0 {
		if revision, err = revisionOf(lane, q.attempt); err != nil {
			return logSource{}, err
		}
		subject = fmt.Sprintf("attempt %d of %s", q.attempt, subject)
	}
	e, have := lookUp(evidence, q.check, func(e v1alpha1.Evidence) (string, bool) {
		return e.Spec.Check, revision == "" || e.Spec.Revision == revision
	})
	if e == nil {
		return logSource{}, fmt.Errorf("%s has no Evidence of %q; checks with Evidence: %s", subject, q.check, have)
	}
	return evidenceLog(lane, *e, evidence)
}

func evidenceLog(lane *v1alpha1.AgentLane, e v1alpha1.Evidence, all []v1alpha1.Evidence) (logSource, error) {
	title := fmt.Sprintf("Evidence %s: %s %s for revision %s", e.Name, e.Spec.Check, e.Spec.Result, e.Spec.Revision)
	if e.Spec.Revision != lane.Status.Revision {
		title += ", not the current one"
	}
	if e.Spec.ReusedFrom != "" {
		title += ", reused from " + e.Spec.ReusedFrom
	}
	e, err := laneclient.Origin(e, all)
	if err != nil {
		return logSource{}, err
	}
	if e.Spec.Log == nil {
		return logSource{title: title + "; it has a summary and no log", summary: e.Spec.Summary}, nil
	}
	return logSource{title: title, artifact: e.Spec.Log}, nil
}
