package gate_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// mishap is what goes wrong in a verify pod whatever the tree holds.
type mishap struct {
	// flake names a check that fails, and outage one that gives no answer.
	flake, outage string
	// output is added to each summary.
	output string
}

func (w *world) verify() *world {
	w.t.Helper()
	return w.verifyWith(mishap{})
}

// verifyWith answers the verify pod, and the runs on the base that follow it.
func (w *world) verifyWith(m mishap) *world {
	w.t.Helper()
	for w.runChecks(m); w.busy() == v1alpha1.StepBaseline; {
		w.runOnBase()
	}
	return w
}

// runChecks follows the runner: policy, then those of the task's checks that apply, until one fails.
func (w *world) runChecks(m mishap) *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepVerify)
	report := &protocol.VerifyReport{Results: []protocol.CheckResult{w.judgePolicy(p)}}
	for _, check := range p.Task.Verify.Checks {
		if !report.Results[len(report.Results)-1].Passed {
			break
		}
		if slices.ContainsFunc(report.Results[0].Choices, func(c protocol.Choice) bool { return c.Check == check.Name && !c.Applies }) {
			continue
		}
		if check.Name == m.outage {
			report.Problem = &protocol.Problem{Message: "the store is down"}
			break
		}
		report.Results = append(report.Results, w.runCheck(p, check, m))
	}
	return w.report(p, podTime, protocol.Report{Verify: report})
}

func (w *world) judgePolicy(p *pod) protocol.CheckResult {
	task, work := p.Task.Verify, w.truth.trees[p.Task.Work.Tree]
	var (
		changes []git.Change
		change  selection.Change
	)
	for _, path := range slices.Sorted(maps.Keys(work)) {
		changes = append(changes, git.Change{Path: path, New: git.Entry{Mode: "100644", ID: work[path]}})
		change.Files = append(change.Files, selection.File{Path: path, Status: selection.Added})
	}
	compiled, err := policy.Compile(task.Rules)
	w.must(err)
	verdict, err := compiled.Judge(changes, task.Scope, func(id string) ([]byte, error) { return []byte(id), nil })
	w.must(err)
	selected := selection.Select(task.Selection, change)

	passed := (len(changes) == 0) == (task.Selection.Mode == protocol.ModeReadOnly) && len(verdict.Violations) == 0 && (!task.Conflicts || !work.says(marker))
	w.truth.runs = append(w.truth.runs, execution{name: protocol.PolicyCheck, pod: p, passed: passed})
	var trials []string
	if work.says(tidied) || work.says(bent) {
		trials = []string{"test" + protocol.BaseTestsSuffix}
	}
	return protocol.CheckResult{
		Check: protocol.PolicyCheck, Passed: passed, Trials: trials, SafeToPush: work["Makefile"] == "", Log: p.blob("check-policy.log"),
		Choices: selected.Choices, Reviews: slices.Concat(verdict.Reviews, selected.Reviews),
		Definition: task.PolicyDefinition, Inputs: digest.JSON([]string{task.PolicyDefinition, work.id()}),
		Summary: cmp.Or(policy.Summary(verdict.Violations, 20), "no violations"),
	}
}

func (w *world) runCheck(p *pod, check protocol.ResolvedCheck, m mishap) protocol.CheckResult {
	inputs := w.truth.trees[p.Task.Work.Tree].within(check.Inputs)
	id := digest.JSON([]string{check.Definition, p.Task.Work.Base, inputs.id()})
	compared := check.Name == "test" && (inputs.says(tidied) || inputs.says(bent))
	if earlier, ok := check.Reusable[id]; ok && !compared {
		w.truth.seen["reuse"]++
		return protocol.CheckResult{Check: check.Name, Definition: check.Definition, Inputs: id, Passed: true, ReusedFrom: earlier, Summary: "reused"}
	}
	result := w.execute(p, check, inputs, m)
	if work := w.truth.trees[p.Task.Work.Tree]; check.Name == "test" && !w.oldRunner && (work.says(tidied) || work.says(bent) || work.says(exits)) {
		result.Tests = p.blob("tests-test.json")
	}
	if result.Inputs = id; check.Name == "test" && inputs.says(exits) {
		result.Trials = []string{"test" + protocol.SameTestsSuffix}
	}
	w.truth.runs = append(w.truth.runs, execution{name: check.Name, pod: p, passed: result.Passed, measured: result.Coverage != nil})
	return result
}

// execute runs a check on the pod's base with some files added.
func (w *world) execute(p *pod, check protocol.ResolvedCheck, files tree, m mishap) protocol.CheckResult {
	base, cause := w.bases[p.Task.Work.Base], ""
	switch {
	case check.Name == m.flake:
		cause = "bad luck"
	case files.says("breaks " + check.Name), check.Name == protocol.SecurityCheck && files.says(secret):
		cause = "the change"
	case base.says("breaks "+check.Name) && !files.says("fixes "+check.Name):
		cause = "the base"
	case check.Name == protocol.ReportCheck && p.Task.Verify.Account != nil && p.Task.Verify.Account.Digest == digest.Of([]byte(secret)):
		cause = "the report"
	}
	result := protocol.CheckResult{
		Check: check.Name, Definition: check.Definition, Passed: cause == "", Image: check.Image,
		Log: p.blob("check-" + strings.ReplaceAll(check.Name, "/", ".") + ".log"), Summary: check.Name + " exited 0" + m.output,
	}
	if !result.Passed {
		result.Summary, result.Fingerprint = check.Name+" exited 1"+m.output, digest.Hex(16, check.Name, cause)
	}
	if check.Coverage != "" && !files.says(unmeasured) && (len(files) > 0 || !base.says(unmeasured)) {
		result.Coverage = &protocol.Coverage{Covered: 200, Total: 300}
		if files.says(untested) {
			result.Coverage.Total++
		}
	}
	return result
}

// runOnBase answers a baseline pod.
func (w *world) runOnBase() *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepBaseline)
	task := p.Task.Baseline
	result, name := w.execute(p, task.Check, nil, mishap{}), onBase+task.Check.Name
	if task.Overlay != nil {
		name = task.Check.Name + protocol.OnBaseSuffix
		result.Passed = w.truth.trees[p.Task.Work.Tree].within(task.Overlay).says(catches)
		result.Summary = map[bool]string{true: "it fails on the base", false: "it passes without the change"}[result.Passed]
	}
	switch work := w.truth.trees[p.Task.Work.Tree]; {
	case task.HeldOut != nil:
		result, name = w.execute(p, task.Check, work, mishap{}), task.Check.Name
	case task.Comparison != nil:
		name = task.Comparison.Trial
		result = protocol.CheckResult{Check: name, Definition: task.Check.Definition, Passed: true, Summary: "compared"}
		if work.says(bent) && strings.HasSuffix(name, protocol.BaseTestsSuffix) || strings.HasSuffix(name, protocol.SameTestsSuffix) {
			result.Moved = []protocol.Moved{{Safeguard: "ChangedTests", Test: "totals", What: "no longer holds"}}
		}
	}
	w.truth.runs = append(w.truth.runs, execution{name: name, pod: p, at: w.truth.tick(), passed: result.Passed, measured: result.Coverage != nil})
	return w.report(p, 0, protocol.Report{Baseline: &result})
}

// onBase starts the name of an execution that saw nothing of the change.
const onBase = "the base's "

// attest is another system's answer. Admission takes it only under the name that the status reserves.
func (w *world) attest(check string, result v1alpha1.Result) *world {
	w.t.Helper()
	r := w.requirement(check)
	w.require(w.awaited(r), "nothing waits for %s, which is %s", check, r.State)
	e := v1alpha1.Evidence{Spec: v1alpha1.EvidenceSpec{
		Lane: v1alpha1.LaneReference{Name: w.lane.Name, UID: w.lane.UID}, Revision: w.status().Revision, Check: check,
		Type: v1alpha1.EvidenceExternal, Result: result, Sequence: r.Sequence, Producer: v1alpha1.Producer{User: "jenkins"},
		Summary: check + " says " + string(result),
	}}
	e.Name = r.Evidence
	w.evidence = append(w.evidence, e)
	w.truth.attested = append(w.truth.attested, attestation{w.truth.tick(), check, e.Spec.Revision, result})
	return w.settle()
}

func (w *world) awaited(r v1alpha1.Requirement) bool {
	return r.Type == v1alpha1.EvidenceExternal && r.State == v1alpha1.StateRunning &&
		!slices.ContainsFunc(w.evidence, func(e v1alpha1.Evidence) bool { return e.Name == r.Evidence })
}
