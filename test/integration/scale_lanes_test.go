package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// evidencePerLane is policy, six checks, two scans and a sign-off.
const evidencePerLane = 10

// sixChecks is a contract whose lanes end with evidencePerLane.
func sixChecks(namespace string) *v1alpha1.BackpressureContract {
	c := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "shop"}}
	c.Spec.Repositories = []v1alpha1.Repository{{URL: shopURL}}
	c.Spec.Image = "registry.example.com/acme/shop-build:24"
	c.Spec.Agents = []v1alpha1.Agent{{Name: "codemod", Harness: "Custom", Command: v1alpha1.Command{"./tools/codemod"}}}
	c.Spec.Policy.Require = []v1alpha1.RequireRule{{Reviewer: "security"}}
	for _, name := range []string{"format", "lint", "types", "build", "unit", "browser"} {
		c.Spec.Checks = append(c.Spec.Checks, v1alpha1.Check{Name: name, Command: v1alpha1.Command{"make", name}})
	}
	return c
}

// history is a lane as the real gate leads it, in memory, with pods that answer at once and well.
type history struct {
	testing.TB
	gate.Input
}

func newHistory(t testing.TB, c *v1alpha1.BackpressureContract, name string) *history {
	lane := newLane(c.Namespace)
	lane.Name, lane.GenerateName, lane.UID, lane.Generation, lane.CreationTimestamp = name, "", uuid.NewUUID(), 1, metav1.Now()
	lane.ResourceVersion = "1" // the gate notes it as the lane's place in the queue
	lane.Spec.Brief = strings.Repeat("After the OAuth callback, send the user to the page that they asked for. ", 14)
	h := &history{t, gate.Input{
		Lane: lane, Contracts: []v1alpha1.BackpressureContract{*c}, Pods: map[string]gate.Pod{}, Now: time.Now().Truncate(time.Second),
		Artifacts: v1alpha1.ArtifactAccess{Namespace: operatorNamespace},
	}}
	h.record(decisions.Write{New: lane, User: "author"})
	return h
}

func (h *history) record(write decisions.Write) {
	change, err := decisions.Record(write, h.Now)
	expect.NoError(h, err)
	metav1.SetMetaDataAnnotation(&h.Lane.ObjectMeta, v1alpha1.AnnotationLedger, change.Ledger.String())
}

// until plays the lane up to a phase.
func (h *history) until(phase v1alpha1.Phase) *history {
	for range 20 {
		decision := gate.Decide(h.Input)
		h.Lane.Status, h.Evidence = decision.Status, append(h.Evidence, decision.Evidence...)
		if h.Lane.Status.Phase == phase {
			return h
		}
		for _, launch := range decision.Launches {
			images := map[string]string{h.Contracts[0].Spec.Image: "registry.example.com/acme/shop-build@" + digest.Of(nil)}
			h.Pods[launch.Run.Pod] = gate.Pod{UID: uuid.NewUUID(), Report: goodReport(launch), Seconds: 60, Images: images}
		}
	}
	h.Fatalf("the lane is not %s: %+v", phase, h.Lane.Status)
	return nil
}

// finish takes the lane through its sign-off to the end, where it is sealed and remembered.
func (h *history) finish() *history {
	old := h.until(v1alpha1.PhaseReviewing).Lane.DeepCopy()
	h.Lane.Annotations[signOff] = old.Status.Revision
	h.record(decisions.Write{Old: old, New: h.Lane, User: "security"})
	status := &h.until(v1alpha1.PhaseSucceeded).Lane.Status
	status.Record = v1alpha1.RecordStatus{Digest: digest.JSON(status), Time: new(metav1.NewTime(h.Now)), Decisions: 1}
	status.Context.Remembered = true
	if len(h.Evidence) != evidencePerLane {
		h.Fatalf("the lane has %d Evidence, want %d", len(h.Evidence), evidencePerLane)
	}
	return h
}

// objects are what the API server would hold.
func (h *history) objects() []client.Object {
	h.Lane.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AgentLane"))
	h.Lane.ResourceVersion = ""
	objects := []client.Object{h.Lane}
	for _, e := range h.Evidence {
		e.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("Evidence"))
		e.UID, e.Generation, e.CreationTimestamp = uuid.NewUUID(), 1, h.Lane.CreationTimestamp
		objects = append(objects, &e)
	}
	return objects
}

func goodReport(launch gate.Launch) *protocol.Report {
	blob := func(file string) *protocol.Artifact {
		return &protocol.Artifact{Name: protocol.ArtifactName(launch.Run.Sequence, file), Digest: digest.Of([]byte(launch.Run.Pod + file))}
	}
	id := digest.Hex(40, launch.Run.Pod)
	switch task := launch.Task; launch.Run.Step {
	case v1alpha1.StepPrepare:
		report := &protocol.PrepareReport{Base: id}
		if context := task.Prepare.Context; context != nil {
			report.Context = &protocol.ContextReport{Bundle: *blob("context.json"), Definition: context.Definition}
		}
		return &protocol.Report{Prepare: report}
	case v1alpha1.StepAgent:
		return &protocol.Report{Agent: &protocol.AgentReport{
			Message: "the agent exited 0", Log: blob("agent.log"), Account: blob("account"),
			Captured: &protocol.Captured{Tree: id, Change: *blob("change.bundle"), Diff: *blob("change.patch")},
		}}
	case v1alpha1.StepVerify:
		selected := selection.Select(task.Verify.Selection, selection.Change{Files: []selection.File{{Path: "src/login.js", Status: selection.Added}}})
		results := []protocol.CheckResult{{
			Check: protocol.PolicyCheck, Passed: true, Definition: task.Verify.PolicyDefinition, Inputs: digest.Of([]byte(id)), Summary: "no violations",
			Choices: selected.Choices, Reviews: slices.Concat([]policy.Review{{Role: "security", Why: "shop/require[0]: src/login.js"}}, selected.Reviews),
		}}
		for i, check := range task.Verify.Checks {
			results = append(results, protocol.CheckResult{
				Check: check.Name, Passed: true, Definition: check.Definition, Inputs: digest.Of([]byte(id + check.Name)), Image: check.Image, Log: blob(fmt.Sprint(i, ".log")),
				Summary: check.Name + " exited 0 after 12 s\n" + strings.Repeat("ok  the callback keeps the page that was asked for\n", 20),
			})
		}
		return &protocol.Report{Verify: &protocol.VerifyReport{Results: results}}
	default:
		return &protocol.Report{Publish: &protocol.PublishReport{Branch: task.Publish.Branch, Commit: id}}
	}
}
