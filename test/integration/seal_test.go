package integration

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/snapshots"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func alike[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// running returns a lane that has a pod, and one piece of Evidence.
func (o *operator) running() *v1alpha1.AgentLane {
	o.t.Helper()
	lane := newLane(o.name)
	must(o.t, o.author.Create(o.t.Context(), lane))
	o.until(lane, "a pod", func() bool { return lane.Status.Run != nil && lane.Status.Run.PodUID != "" })
	evidence := newEvidence(lane)
	evidence.OwnerReferences = []metav1.OwnerReference{{APIVersion: v1alpha1.GroupVersion.String(), Kind: "AgentLane", Name: lane.Name, UID: lane.UID, Controller: new(true)}}
	must(o.t, o.controller.Create(o.t.Context(), evidence))
	o.until(lane, "the Evidence to be counted", func() bool { return lane.Status.Inventory.Evidence == 1 })
	return lane
}

func (o *operator) awaitCopies(lane *v1alpha1.AgentLane, contracts int) {
	o.t.Helper()
	o.until(lane, "the copies", func() bool {
		copies, err := snapshots.Of(o.blobs, o.name, lane.UID).Read(o.t.Context())
		return err == nil && len(copies.Evidence) == 1 && len(copies.Contracts) == contracts && len(copies.States) > 0
	})
}

func (o *operator) gone(object client.Object) func() bool {
	return func() bool {
		return apierrors.IsNotFound(o.admin.Get(o.t.Context(), client.ObjectKeyFromObject(object), object.DeepCopyObject().(client.Object)))
	}
}

func (o *operator) onlyRecord(lane *v1alpha1.AgentLane) audit.Record {
	o.t.Helper()
	records := o.records(lane)
	if len(records) != 1 {
		o.t.Fatalf("the lane has %d records, want one", len(records))
	}
	return records[0]
}

func gapsOf(r audit.Record) error { return errors.New(strings.Join(r.Gaps, "\n")) }

func podOf(lane *v1alpha1.AgentLane) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: lane.Namespace, Name: lane.Status.Run.Pod}}
}

func TestALaneThatEndsIsSealedOnce(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	_, err := o.gateway.Seal(t.Context(), lane)
	expect(t, err, "the lane has not ended")
	must(t, o.patch(o.root, lane, `metadata: {finalizers: null}`))
	o.until(lane, "the finalizer to come back", func() bool { return len(lane.Finalizers) == 1 })

	o.down.Store(true)
	must(t, o.annotate(o.author, lane, v1alpha1.AnnotationCancel, "No longer needed."))
	o.until(lane, "the reason for the delay", func() bool { return strings.Contains(lane.Status.Record.Problem, "does not answer") })
	// As a manager would that died before it wrote the status.
	o.down.Store(false)
	first, err := o.gateway.Seal(t.Context(), lane)
	must(t, err)
	o.until(lane, "the finalizer to go", func() bool { return len(lane.Finalizers) == 0 })
	alike(t, "status", v1alpha1.RecordStatus{Digest: first.Digest, Time: new(metav1.NewTime(first.Time)), Decisions: 1}, lane.Status.Record)

	must(t, o.author.Delete(t.Context(), lane))
	again, err := o.gateway.Seal(t.Context(), lane)
	must(t, err)
	alike(t, "the receipt once the lane is gone", first, again)
	record := o.onlyRecord(lane)
	alike(t, "ending", audit.EndingClosed, record.Ending)
	alike(t, "who cancelled", "author", record.Ledger.Entries[0].Author)

	lane.Name = "another"
	_, err = o.gateway.Seal(t.Context(), lane)
	expect(t, err, "no such lane")
}

func TestALaneThatIsVerifiedAgainGetsASecondRecord(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	// No pod runs here, so the test ends the lane in the controller's name.
	o.until(lane, "its success to be stored", func() bool {
		s := &lane.Status
		s.Phase, s.Run = v1alpha1.PhaseSucceeded, nil
		// A request counts as a further verification only if it is no older than this condition.
		meta.SetStatusCondition(&s.Conditions, metav1.Condition{Type: v1alpha1.ConditionSucceeded, Status: metav1.ConditionTrue, Reason: "Published"})
		s.BaseCommit, s.Tree, s.Commit = strings.Repeat("b", 40), strings.Repeat("e", 40), strings.Repeat("c", 40)
		s.Requirements = []v1alpha1.Requirement{{Name: protocol.PolicyCheck, Type: v1alpha1.EvidencePolicy, State: v1alpha1.StatePassed, Sequence: 1}}
		return o.controller.Status().Update(t.Context(), lane) == nil
	})
	o.until(lane, "the finalizer to go", func() bool { return len(lane.Finalizers) == 0 })

	// Without a contract nothing runs, so the lane keeps its first results.
	must(t, o.owner.Delete(t.Context(), o.shop()))
	must(t, o.annotate(o.author, lane, v1alpha1.AnnotationVerify, "again"))
	o.until(lane, "the request to be taken up", func() bool { return len(lane.Finalizers) == 1 && lane.Status.Afterward.UnderWay() })
	must(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "the lane to go", o.gone(lane))

	records := o.records(lane)
	if len(records) != 2 {
		t.Fatalf("the lane has %d records, want two", len(records))
	}
	alike(t, "endings", []audit.Ending{audit.EndingReverified, audit.EndingClosed}, []audit.Ending{records[0].Ending, records[1].Ending})
	expect(t, records[0].Vouches(), "verified again")
	must(t, records[1].Vouches())
}

func TestTheRecordHoldsWhatWasDeletedWithTheLane(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	pod := podOf(lane)
	o.awaitCopies(lane, 1)
	must(t, o.patch(o.root, o.shop(), `spec: {budget: {attempts: 9}}`))
	o.awaitCopies(lane, 2)
	must(t, o.admin.DeleteAllOf(t.Context(), &v1alpha1.Evidence{}, client.InNamespace(o.name)))
	// The garbage collector does this for --cascade=orphan.
	must(t, o.patch(o.root, pod, `metadata: {ownerReferences: null}`))
	must(t, o.author.Delete(t.Context(), lane))
	must(t, o.owner.Delete(t.Context(), o.shop()))
	o.until(lane, "the lane to go", o.gone(lane))

	record := o.onlyRecord(lane)
	alike(t, "ending", audit.EndingDeleted, record.Ending)
	alike(t, "Evidence", 1, len(record.Evidence))
	var versions []string
	for _, c := range record.Contracts {
		versions = append(versions, fmt.Sprint(c.Generation, c.Authors, c.Spec.Budget.Attempts == 9))
	}
	alike(t, "contracts", []string{"1 [owner] false", "2 [owner root] true"}, versions)
	alike(t, "gaps", []string{"run 1 (prepare) has no images: its pod was gone, or had pulled none"}, record.Gaps)
}

func TestAnOrphanedPodStops(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	pod := podOf(lane)
	// No garbage collector runs here, so the lane stays, and nobody else deletes the pod.
	must(t, o.author.Delete(t.Context(), lane, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	o.until(lane, "the pod to go", o.gone(pod))
	o.until(lane, "only the collector to hold it", func() bool { return slices.Equal(lane.Finalizers, []string{metav1.FinalizerOrphanDependents}) })
	alike(t, "ending", audit.EndingDeleted, o.onlyRecord(lane).Ending)
}

func TestTheRecordSaysWhatWasNotCopied(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	o.down.Store(true)
	lane := o.running()
	must(t, o.patch(o.root, o.shop(), `spec: {budget: {attempts: 9}}`))
	must(t, o.admin.DeleteAllOf(t.Context(), &v1alpha1.Evidence{}, client.InNamespace(o.name)))
	must(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "a sealing that failed", func() bool { return lane.Status.Record.Problem != "" })
	alike(t, "the lane has gone without its record", false, o.gone(lane)())
	o.down.Store(false)
	o.until(lane, "the lane to go", o.gone(lane))
	expect(t, gapsOf(o.onlyRecord(lane)), "1 of the lane's 1 Evidence objects were deleted", "generation 1 of contract "+o.name+"/shop applied")
}

func TestALaneStrippedOfItsFinalizerIsSealedFromItsCopies(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	o.awaitCopies(lane, 1)
	o.down.Store(true)
	must(t, o.author.Delete(t.Context(), lane))
	must(t, o.patch(o.author, lane, `metadata: {finalizers: null}`))
	o.down.Store(false)
	o.until(lane, "a call to seal", func() bool { return o.seals.Load() > 0 })

	record := o.onlyRecord(lane)
	alike(t, "Evidence and contracts", 2, len(record.Evidence)+len(record.Contracts))
	expect(t, gapsOf(record), "finalizer was removed")
}

func TestASealingThatCannotFinishLetsGo(t *testing.T) {
	recorder, registry := metrics.NewRecorder(time.Now, func() (metrics.Cluster, error) { return metrics.Cluster{}, nil }), prometheus.NewRegistry()
	registry.MustRegister(recorder)
	o := newWorkspace(t).operate(300*time.Millisecond, func(o *controllers.Options) { o.Metrics = recorder })
	o.down.Store(true)
	lane := o.running()
	must(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "the lane to go", o.gone(lane))
	for _, namespace := range []string{o.name, operatorNamespace} {
		o.until(lane, "a warning in "+namespace, func() bool {
			var events eventsv1.EventList
			must(t, o.admin.List(t.Context(), &events, client.InNamespace(namespace)))
			return slices.ContainsFunc(events.Items, func(e eventsv1.Event) bool {
				return e.Type == corev1.EventTypeWarning && e.Reason == "NotSealed" && strings.Contains(e.Note, lane.Name)
			})
		})
	}
	alike(t, "records", 0, len(o.records(lane)))

	families, err := registry.Gather()
	must(t, err)
	var unsealed float64
	for _, family := range families {
		if family.GetName() == string(metrics.UnsealedLanes) {
			unsealed = family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	alike(t, "lanes counted as unsealed", 1, unsealed)
}
