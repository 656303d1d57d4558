package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// baseline returns what a check gives on the base, in the images that it ran in on the
// change. A pass is the same for every lane on that commit, so it is taken from another
// that has it. A failure may have been bad luck, and each lane sees for itself.
func (d *decider) baseline(check protocol.Check) (v1alpha1.Baseline, bool) {
	var onChange v1alpha1.EvidenceSpec
	if r := d.requirement(check.Name); r != nil {
		onChange = cmp.Or(d.evidence[d.runEvidenceName(r.Sequence, check.Name)], &v1alpha1.Evidence{}).Spec
	}
	matches := func(b v1alpha1.Baseline) bool {
		// A run since the change's must do, or two nodes that disagree about a tag would keep the lane running.
		return string(b.Definition) == check.Definition && (b.Images == onChange.Inputs.Images || b.Sequence > onChange.Sequence)
	}
	if i := slices.IndexFunc(d.books.Baselines, matches); i >= 0 {
		return d.books.Baselines[i], true
	}
	if d.books.VerifyAfter > 0 {
		return v1alpha1.Baseline{}, false
	}
	for _, peer := range d.peers() {
		if peer.UID == d.Lane.UID || peer.Status.BaseCommit != d.status.BaseCommit || peer.Status.Repository != d.status.Repository {
			continue
		}
		for _, b := range peer.Status.Bookkeeping.Baselines {
			if b.Sequence = 0; matches(b) && b.Passed && (check.Coverage == "" || b.Coverage != nil) {
				d.keepBaseline(*b.DeepCopy())
				return b, true
			}
		}
	}
	return v1alpha1.Baseline{}, false
}

func (d *decider) keepBaseline(b v1alpha1.Baseline) {
	others := slices.DeleteFunc(d.books.Baselines, func(old v1alpha1.Baseline) bool { return old.Check == b.Check })
	d.books.Baselines = appendBounded(others, b, maxChecks)
}

// startBaseline runs a check on the base, in a pod that the change's code never
// enters unless name is a regression test's requirement.
func (d *decider) startBaseline(name string) {
	if !d.start(v1alpha1.StepBaseline) {
		return
	}
	check, isRegression := strings.CutSuffix(name, protocol.OnBaseSuffix)
	if d.books.OnBase = check; isRegression {
		d.reserve([]string{name})
	}
	d.wait = d.runWait()
}

// regressing reports whether the baseline run under way answers a regression test's requirement.
func (d *decider) regressing() bool {
	r := d.requirement(d.books.OnBase + protocol.OnBaseSuffix)
	return r != nil && r.Sequence == d.status.Run.Sequence
}

func (d *decider) baselineTask() *protocol.BaselineTask {
	commands := d.terms.Commands()
	task := &protocol.BaselineTask{Setup: d.terms.Setup(), Check: named(commands, d.books.OnBase)}
	needed := withNeeded(commands, d.books.OnBase)
	for _, check := range commands {
		// On the base there is no change to select by, so what the revision skipped is skipped here too.
		if check.Name != task.Check.Name && slices.Contains(needed, check.Name) && applies(*d.requirement(check.Name)) {
			task.Before = append(task.Before, check)
		}
	}
	if d.regressing() {
		spec, _ := d.terms.Check(task.Check.Name)
		task.Overlay, task.Check.Definition = v1alpha1.Strings(spec.FailsOnBaseWith), regressionDefinition(task.Check, spec)
	}
	return task
}

func regressionDefinition(check protocol.Check, spec v1alpha1.Check) string {
	return digest.JSON(append(v1alpha1.Strings(spec.FailsOnBaseWith), check.Definition))
}

func (d *decider) concludeBaseline(result protocol.Result) {
	if d.regressing() {
		result.Check = d.books.OnBase + protocol.OnBaseSuffix
		d.concludeVerification(protocol.VerifyReport{Results: []protocol.Result{result}})
		return
	}
	d.keepBaseline(v1alpha1.Baseline{
		Check:       d.books.OnBase,
		Definition:  v1alpha1.Digest(result.Definition),
		Images:      d.resolvedImages(d.books.OnBase),
		Sequence:    d.run.Sequence,
		Passed:      result.Passed,
		Fingerprint: result.Fingerprint,
		Coverage:    (*v1alpha1.Coverage)(result.Coverage),
	})
	outcome := " fails on the base"
	if result.Passed {
		outcome = " passes on the base"
	}
	d.status.Run.Log = artifact(result.Log)
	d.closeRun(v1alpha1.OutcomeCompleted, d.books.OnBase+outcome)
}
