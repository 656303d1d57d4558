package gate_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// tree holds the files that a change adds to the base. A check fails if one of
// its inputs says "breaks NAME", or if the base does and none says "fixes NAME".
type tree map[string]string

// What else a file can say.
const (
	// secret fails the security scan, or as the agent's account, the report check.
	secret = "a secret"
	// catches is a test that fails on the base.
	catches = "catches the bug"
	// untested lowers the coverage, and unmeasured leaves no report of it.
	untested   = "untested"
	unmeasured = "no report"
	marker     = "<<<<<<<"
	// tidied is an existing test that still holds as the base had it, and bent is one that does not.
	tidied, bent = "a tidied test", "a bent test"
	// exits ends the tests early, which only the check's own run shows.
	exits = "an exit on import"
)

var (
	harmless    = tree{"src/app.js": "good"}
	sensitive   = tree{"src/auth/login.js": "good"}
	forbidden   = tree{"src/legacy/old.js": "good"}
	breaksLint  = tree{"src/app.js": "breaks lint"}
	breaksTest  = tree{"src/app.js": "good", "test/app.js": "breaks test"}
	editsChecks = tree{"src/app.js": "good", "Makefile": "good"}
	docsOnly    = tree{"docs/guide.md": "good"}
	withSpec    = harmless.with("src/spec/app.js", catches)
)

func (t tree) says(content string) bool {
	return slices.Contains(slices.Collect(maps.Values(t)), content)
}

func (t tree) id() string { return digest.Hex(40, digest.JSON(t)) }

func (t tree) with(path, content string) tree {
	changed := tree{}
	maps.Copy(changed, t)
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
	// noted is set once truth knows that the controller has taken in its answer.
	noted bool
	// outcome is what a pod that has called the forge will answer, and read is when it read the pull request.
	outcome *gate.Pod
	read    int
	// restsOn holds the approvals that its success needs.
	restsOn map[string][]*remark
}

// podTime is how long a pod runs, unless it is cut short.
const podTime = time.Minute

func (w *world) createPod(launch gate.Launch) *pod {
	p := &pod{
		Launch: launch, created: w.truth.tick(), spec: *w.shop().DeepCopy(),
		state: gate.Pod{UID: types.UID(w.unique("pod")), Recheck: w.now.Add(2 * time.Hour), Images: map[string]string{w.shop().Image: w.shop().Image + "@resolved" + w.tag}},
	}
	w.pods = append(w.pods, p)
	if w.following() && launch.Task.Status != nil {
		p.restsOn = w.claim().restsOn()
	}
	if launch.Run.Step == v1alpha1.StepReview {
		w.truth.reviews = append(w.truth.reviews, &review{pod: p})
	}
	return p
}

// current reports whether a pod's run is under way in the stored status.
func (w *world) current(p *pod) bool { return w.status().RunIn(p.Run.Pod) != nil }

func (p *pod) working() bool { return p.state.Report == nil && p.state.Problem == nil }

// pod returns that of a run in the stored status, or nil. Of several, it prefers the first that still works.
func (w *world) pod() (found *pod) {
	for _, p := range w.pods {
		if w.current(p) && (found == nil || p.working() && !found.working()) {
			found = p
		}
	}
	return found
}

// busy returns the step whose pod has yet to answer, or "".
func (w *world) busy() v1alpha1.Step {
	if p := w.pod(); p != nil && p.working() {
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
	if w.pull != nil && w.calling() {
		return w.call()
	}
	switch step := w.busy(); step {
	case v1alpha1.StepPrepare:
		return w.prepare()
	case v1alpha1.StepAgent:
		return w.attempt(work)
	case v1alpha1.StepPlan:
		return w.answerPlan("feature")
	case v1alpha1.StepDiagnose:
		return w.diagnose("a cause")
	case v1alpha1.StepVerify:
		return w.runChecks(mishap{})
	case v1alpha1.StepBaseline:
		return w.runOnBase()
	case v1alpha1.StepReview:
		return w.score(w.pod().Run.Member, 100)
	case v1alpha1.StepPublish:
		return w.publish()
	case v1alpha1.StepStatus:
		return w.setStatus()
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
	lost := w.pod()
	run := w.status().RunIn(lost.Run.Pod)
	w.pods = slices.DeleteFunc(w.pods, func(p *pod) bool { return p == lost })
	// A pod that came and went before anything was stored about it cannot be
	// told from one that was never created.
	if run.PodUID == "" && !slices.ContainsFunc(w.evidence, func(e v1alpha1.Evidence) bool { return e.Spec.Producer.Pod == run.Pod }) {
		delete(w.truth.launched, run.Sequence)
	}
	return w.settle()
}

// prepare builds the bundle and, unless the base is to stay, pins the tip with the head or the lane's work on it.
func (w *world) prepare() *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepPrepare)
	report := &protocol.PrepareReport{Base: w.tip, After: p.Task.Prepare.After}
	if task := p.Task.Prepare.Context; task != nil {
		report.Context = &protocol.ContextReport{Bundle: *p.blob("context.json"), Definition: task.Definition}
	}
	if task := p.Task.Prepare.Checkout; task != nil && len(task.HeldOut) > 0 {
		report.Checkout = &protocol.CheckoutReport{Definition: task.Definition, Stored: *p.blob("checkout.json")}
		for _, source := range task.HeldOut {
			report.Checkout.HeldOut = append(report.Checkout.HeldOut, protocol.HeldOutTests{Check: source.Check, Tree: digest.Hex(40, w.heldOut), Bundle: *p.blob("held-out.bundle")})
		}
	} else if task != nil && p.Task.Prepare.KeepBase {
		report.Checkout = &protocol.CheckoutReport{Definition: task.Definition, Stored: *p.blob("checkout.json")}
	}
	switch work := p.Task.Work; {
	case p.Task.Prepare.KeepBase:
		report.Base, report.KeptBase = work.Base, true
	case p.Task.Prepare.Head != "" && work.Base != "":
		w.adoptPush(p, report)
	case p.Task.Prepare.Head != "":
		report.Head, report.Captured = digest.Hex(40, "head"), w.capture(p, w.head, "").Captured
	case work.Tree == "" || work.Base == w.tip:
	case w.bases[w.tip].says(marker) && len(w.truth.trees[work.Tree]) > 0:
		report.Conflicts = []string{"src/app.js"}
		report.Captured = w.capture(p, w.truth.trees[work.Tree].with("src/app.js", marker), "").Captured
	case w.bases[w.tip].says(shifts):
		report.Captured = w.capture(p, w.truth.trees[work.Tree].with("src/context.js", w.tip), "").Captured
	default:
		report.Captured = w.capture(p, w.truth.trees[work.Tree], "").Captured
	}
	report.SamePatch = report.Captured != nil && report.Captured.Tree == p.Task.Work.Tree && len(report.Conflicts) == 0
	return w.report(p, 0, protocol.Report{Prepare: report})
}

// push moves the ref to a commit that says something. One that says marker conflicts with any work.
func (w *world) push(content string) *world {
	w.tip = digest.Hex(40, w.unique("commit"))
	w.bases[w.tip], w.tips = tree{"base": content}, append(w.tips, w.tip)
	return w
}

// answerPlan ends a plan run with a plan, which is valid if all that it names exists.
func (w *world) answerPlan(scenario v1alpha1.Name, evidence ...string) *world {
	w.t.Helper()
	answer, err := json.Marshal(v1alpha1.Plan{
		Summary: "Move it.", Scenario: scenario, Risk: v1alpha1.RiskLow, Scope: []v1alpha1.Glob{"src/app.js"}, Acceptance: []string{"It moved."}, Evidence: evidence,
	})
	w.must(err)
	return w.say(v1alpha1.StepPlan, string(answer))
}

func (w *world) diagnose(cause string) *world {
	w.t.Helper()
	return w.say(v1alpha1.StepDiagnose, cause)
}

// say ends a read-only run. The agent has scribbled in its checkout, which must come to nothing.
func (w *world) say(step v1alpha1.Step, answer string) *world {
	w.t.Helper()
	p := w.running(step)
	report := w.capture(p, tree{"src/notes.js": "scribble"}, "the agent exited 0")
	report.Answer = answer
	return w.report(p, podTime, protocol.Report{Agent: report})
}

// ask ends the agent's run with a question.
func (w *world) ask(work tree, question string) *world {
	w.t.Helper()
	report := w.capture(w.pod(), work, "the agent exited 0")
	report.Question = question
	return w.report(w.pod(), podTime, protocol.Report{Agent: report})
}

// attempt ends the agent's turn with this work, or with nothing that can be captured if it is nil.
func (w *world) attempt(work tree) *world {
	w.t.Helper()
	return w.attemptSaying(work, "done")
}

func (w *world) attemptSaying(work tree, account string) *world {
	w.t.Helper()
	p := w.running(v1alpha1.StepAgent)
	p.endsAttempt = true
	report := w.capture(p, work, "the agent exited 0")
	report.Succeeded, report.Report = true, p.blob("report.md")
	if work == nil {
		report.Message = "its work was discarded"
	}
	report.Account = &protocol.Artifact{Name: p.blob("account").Name, Digest: digest.Of([]byte(account))}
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

// die kills the agent when it has done this much.
func (w *world) die(work tree) *world {
	w.t.Helper()
	report := w.capture(w.pod(), work, "the agent died of SIGKILL")
	report.Died = true
	return w.report(w.pod(), podTime, protocol.Report{Agent: report})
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
		if len(work) == 0 {
			report.Captured.Diff.Digest = digest.Of(nil)
		}
	}
	return report
}

func (p *pod) blob(file string) *protocol.Artifact {
	name := protocol.ArtifactName(p.Run.Sequence, file)
	return &protocol.Artifact{Name: name, Digest: digest.Of([]byte(name))}
}
