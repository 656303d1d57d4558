package gate_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gate"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// tree holds the files that a change adds to the base. A check fails if one of
// its inputs says "breaks NAME".
type tree map[string]string

var (
	harmless    = tree{"src/app.js": "good"}
	sensitive   = tree{"src/auth/login.js": "good"}
	forbidden   = tree{"src/legacy/old.js": "good"}
	breaksLint  = tree{"src/app.js": "breaks lint"}
	breaksTest  = tree{"src/app.js": "good", "test/app.js": "breaks test"}
	editsChecks = tree{"src/app.js": "good", "Makefile": "good"}
)

func (t tree) id() string { return digest.Hex(40, digest.JSON(t)) }

func (t tree) with(path, content string) tree {
	changed := maps.Clone(t)
	changed[path] = content
	return changed
}

// within keeps the files that match a pattern, or all if there is none. It
// knows only "DIRECTORY/**" and plain paths.
func (t tree) within(patterns []string) tree {
	kept := tree{}
	for path, content := range t {
		if len(patterns) == 0 || slices.ContainsFunc(patterns, func(p string) bool { return strings.HasPrefix(path, strings.TrimSuffix(p, "**")) }) {
			kept[path] = content
		}
	}
	return kept
}

type pod struct {
	gate.Launch
	state gate.Pod
	// created is a tick of truth's clock, and spec is the contract as it was then.
	created int
	spec    v1alpha1.ContractSpec
	// endsAttempt is set once the agent in it has had its full turn.
	endsAttempt bool
}

// podTime is how long a pod runs, unless it is cut short.
const podTime = time.Minute

func (w *world) createPod(launch gate.Launch) *pod {
	p := &pod{
		Launch: launch, created: w.truth.tick(), spec: *w.shop().DeepCopy(),
		state: gate.Pod{UID: types.UID(w.unique("pod")), Recheck: w.now.Add(2 * time.Hour), Image: w.shop().Image + "@resolved"},
	}
	w.pods = append(w.pods, p)
	return p
}

// pod returns that of the run in the stored status, or nil.
func (w *world) pod() *pod {
	for _, p := range w.pods {
		if run := w.status().Run; run != nil && run.Pod == p.Run.Pod {
			return p
		}
	}
	return nil
}

// busy returns the step whose pod has yet to answer, or "".
func (w *world) busy() v1alpha1.Step {
	if p := w.pod(); p != nil && p.state.Report == nil && p.state.Problem == nil {
		return p.Run.Step
	}
	return ""
}

// running returns the pod under way, which must be of this step.
func (w *world) running(step v1alpha1.Step) *pod {
	w.t.Helper()
	if w.busy() != step {
		w.t.Fatalf("no %s pod is under way: the lane is %s and waits for %s", step, w.status().Phase, w.status().WaitingFor)
	}
	return w.pod()
}

func (w *world) report(p *pod, took time.Duration, report protocol.Report) *world {
	w.t.Helper()
	w.now = w.now.Add(took)
	p.state.Report, p.state.Seconds = &report, int64(took.Seconds())
	return w.settle()
}

// answer lets whichever pod is under way do its job well.
func (w *world) answer(work tree) *world {
	w.t.Helper()
	switch step := w.busy(); step {
	case v1alpha1.StepPrepare:
		return w.prepare()
	case v1alpha1.StepAgent:
		return w.attempt(work)
	case v1alpha1.StepVerify:
		return w.verify()
	case v1alpha1.StepPublish:
		return w.publish()
	default:
		w.t.Fatalf("the world cannot answer the step %q", step)
		return w
	}
}

// fail ends the pod under way with no answer.
func (w *world) fail(obstacle, message string) *world {
	w.t.Helper()
	w.pod().state.Problem = &protocol.Problem{Obstacle: obstacle, Message: message}
	return w.settle()
}

func (w *world) evict() *world {
	w.t.Helper()
	return w.fail("", "evicted")
}

// losePod removes the run's pod without a trace, answered or not.
func (w *world) losePod() *world {
	w.t.Helper()
	lost, run := w.pod(), w.status().Run
	w.pods = slices.DeleteFunc(w.pods, func(p *pod) bool { return p == lost })
	// A pod that came and went before anything was stored about it cannot be
	// told from one that was never created.
	if run.PodUID == "" && !slices.ContainsFunc(w.evidence, func(e v1alpha1.Evidence) bool { return e.Spec.Producer.Pod == run.Pod }) {
		delete(w.truth.launched, run.Sequence)
	}
	return w.settle()
}

func (w *world) prepare() *world {
	w.t.Helper()
	return w.report(w.running(v1alpha1.StepPrepare), 0, protocol.Report{Prepare: &protocol.PrepareReport{Base: baseCommit}})
}

func (w *world) publish() *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepPublish)
	return w.report(p, 0, protocol.Report{Publish: &protocol.PublishReport{Commit: digest.Hex(40, p.Task.Work.Tree)}})
}

// attempt ends the agent's turn with this work, or with nothing that can be captured if it is nil.
func (w *world) attempt(work tree) *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepAgent)
	p.endsAttempt = true
	report := w.capture(p, work, "the agent exited 0")
	if work == nil {
		report.Message = "its work was discarded"
	}
	return w.report(p, podTime, protocol.Report{Agent: report})
}

// overrun lets the agent use all of its time, and keeps what it has done.
func (w *world) overrun(work tree) *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepAgent)
	report := w.capture(p, work, "the agent ran past its limit")
	report.Interrupted = true
	return w.report(p, p.Task.Agent.Command.Timeout, protocol.Report{Agent: report})
}

// failSetup is an agent pod whose setup fails on the base commit.
func (w *world) failSetup() *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepAgent)
	report := w.capture(p, nil, "setup exited 1")
	report.Problem = &protocol.Problem{Message: report.Message}
	return w.report(p, podTime, protocol.Report{Agent: report})
}

func (w *world) capture(p *pod, work tree, message string) *protocol.AgentReport {
	report := &protocol.AgentReport{Message: message, Log: p.blob("agent.log")}
	if work != nil {
		w.truth.trees[work.id()] = work
		report.Captured = &protocol.Captured{Tree: work.id(), Change: *p.blob("change.bundle"), Diff: *p.blob("change.patch")}
	}
	return report
}

func (p *pod) blob(file string) *protocol.Artifact {
	name := protocol.ArtifactName(p.Run.Sequence, file)
	return &protocol.Artifact{Name: name, Digest: digest.Of([]byte(name))}
}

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

// verifyWith follows the runner: policy, then the task's checks until one fails.
func (w *world) verifyWith(m mishap) *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepVerify)
	work := w.truth.trees[p.Task.Work.Tree]
	report := &protocol.VerifyReport{Results: []protocol.Result{w.judgePolicy(p, work)}}
	for _, check := range p.Task.Verify.Checks {
		if !report.Results[len(report.Results)-1].Passed {
			break
		}
		if check.Name == m.outage {
			report.Problem = &protocol.Problem{Message: "the store is down"}
			break
		}
		report.Results = append(report.Results, w.runCheck(p, check, work, m))
	}
	return w.report(p, podTime, protocol.Report{Verify: report})
}

func (w *world) judgePolicy(p *pod, work tree) protocol.Result {
	task := p.Task.Verify
	var changes []policy.Change
	for path, content := range work {
		changes = append(changes, policy.Change{Path: path, New: policy.Entry{Mode: "100644", ID: content}})
	}
	compiled, err := policy.Compile(task.Rules)
	w.must(err)
	verdict, err := compiled.Judge(changes, task.Scope, func(id string) ([]byte, error) { return []byte(id), nil })
	w.must(err)

	passed := len(changes) > 0 && len(verdict.Violations) == 0
	w.truth.runs = append(w.truth.runs, execution{name: protocol.PolicyCheck, pod: p, passed: passed})
	return protocol.Result{
		Check: protocol.PolicyCheck, Passed: passed, Reviews: verdict.Reviews, Log: p.blob("check-policy.log"),
		Definition: task.PolicyDefinition, Inputs: digest.JSON([]string{task.PolicyDefinition, work.id()}),
		Summary: cmp.Or(policy.Summary(verdict.Violations, 20), "no violations"),
	}
}

func (w *world) runCheck(p *pod, check protocol.Check, work tree, m mishap) protocol.Result {
	inputs := work.within(check.Inputs)
	result := protocol.Result{Check: check.Name, Definition: check.Definition, Inputs: digest.JSON([]string{check.Definition, inputs.id()})}
	if earlier, ok := check.Reusable[result.Inputs]; ok {
		w.truth.seen["reuse"]++
		result.Passed, result.ReusedFrom, result.Summary = true, earlier, "reused"
		return result
	}
	result.Passed = check.Name != m.flake && !slices.Contains(slices.Collect(maps.Values(inputs)), "breaks "+check.Name)
	result.Log, result.Summary = p.blob("check-"+check.Name+".log"), check.Name+" exited 1"+m.output
	if result.Passed {
		result.Summary = check.Name + " exited 0" + m.output
	}
	w.truth.runs = append(w.truth.runs, execution{name: check.Name, pod: p, passed: result.Passed})
	return result
}
