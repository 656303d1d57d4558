package integration

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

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
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// running returns a lane that has a pod, and one piece of Evidence.
func (o *operator) running() *v1alpha1.AgentLane {
	o.t.Helper()
	lane := newLane(o.name)
	expect.NoError(o.t, o.author.Create(o.t.Context(), lane))
	o.until(lane, "a pod", func() bool { return lane.Status.Run != nil && lane.Status.Run.PodUID != "" })
	evidence := newEvidence(lane)
	evidence.OwnerReferences = []metav1.OwnerReference{{APIVersion: v1alpha1.GroupVersion.String(), Kind: "AgentLane", Name: lane.Name, UID: lane.UID, Controller: new(true)}}
	expect.NoError(o.t, o.controller.Create(o.t.Context(), evidence))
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
	expect.Error(t, err, "the lane has not ended")
	expect.NoError(t, o.patch(o.root, lane, `metadata: {finalizers: null}`))
	o.until(lane, "the finalizer to come back", func() bool { return len(lane.Finalizers) == 1 })

	o.down.Store(true)
	expect.NoError(t, o.annotate(o.author, lane, v1alpha1.AnnotationCancel, "No longer needed."))
	o.until(lane, "the reason for the delay", func() bool { return strings.Contains(lane.Status.Record.Problem, "does not answer") })
	// As a manager would that died before it wrote the status.
	o.down.Store(false)
	first, err := o.gateway.Seal(t.Context(), lane)
	expect.NoError(t, err)
	o.until(lane, "the finalizer to go", func() bool { return len(lane.Finalizers) == 0 })
	expect.Equal(t, "status", lane.Status.Record, v1alpha1.RecordStatus{Digest: first.Digest, Time: new(metav1.NewTime(first.Time)), Decisions: 1})

	expect.NoError(t, o.author.Delete(t.Context(), lane))
	again, err := o.gateway.Seal(t.Context(), lane)
	expect.NoError(t, err)
	expect.Equal(t, "the receipt once the lane is gone", again, first)
	record := o.onlyRecord(lane)
	expect.Equal(t, "ending", record.Ending, audit.EndingClosed)
	expect.Equal(t, "who cancelled", record.Ledger.Entries[0].Author, "author")

	lane.Name = "another"
	_, err = o.gateway.Seal(t.Context(), lane)
	expect.Error(t, err, "no such lane")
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
	expect.NoError(t, o.owner.Delete(t.Context(), o.shop()))
	expect.NoError(t, o.annotate(o.author, lane, v1alpha1.AnnotationVerify, "again"))
	o.until(lane, "the request to be taken up", func() bool { return len(lane.Finalizers) == 1 && lane.Status.Afterward.UnderWay() })
	expect.NoError(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "the lane to go", o.gone(lane))

	records := o.records(lane)
	if len(records) != 2 {
		t.Fatalf("the lane has %d records, want two", len(records))
	}
	expect.Equal(t, "endings", []audit.Ending{records[0].Ending, records[1].Ending}, []audit.Ending{audit.EndingReverified, audit.EndingClosed})
	expect.Error(t, records[0].Vouches(), "verified again")
	expect.NoError(t, records[1].Vouches())
}

func TestTheRecordHoldsWhatWasDeletedWithTheLane(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	pod := podOf(lane)
	o.awaitCopies(lane, 1)
	expect.NoError(t, o.patch(o.root, o.shop(), `spec: {budget: {attempts: 9}}`))
	o.awaitCopies(lane, 2)
	expect.NoError(t, o.admin.DeleteAllOf(t.Context(), &v1alpha1.Evidence{}, client.InNamespace(o.name)))
	// The garbage collector does this for --cascade=orphan.
	expect.NoError(t, o.patch(o.root, pod, `metadata: {ownerReferences: null}`))
	expect.NoError(t, o.author.Delete(t.Context(), lane))
	expect.NoError(t, o.owner.Delete(t.Context(), o.shop()))
	o.until(lane, "the lane to go", o.gone(lane))

	record := o.onlyRecord(lane)
	expect.Equal(t, "ending", record.Ending, audit.EndingDeleted)
	expect.Equal(t, "Evidence", len(record.Evidence), 1)
	var versions []string
	for _, c := range record.Contracts {
		versions = append(versions, fmt.Sprint(c.Generation, c.Authors, c.Spec.Budget.Attempts == 9))
	}
	expect.Equal(t, "contracts", versions, []string{"1 [owner] false", "2 [owner root] true"})
	expect.Equal(t, "gaps", record.Gaps, []string{"run 1 (prepare) has no images: its pod was gone, or had pulled none"})
}

func TestAnOrphanedPodStops(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	pod := podOf(lane)
	// No garbage collector runs here, so the lane stays, and nobody else deletes the pod.
	expect.NoError(t, o.author.Delete(t.Context(), lane, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	o.until(lane, "the pod to go", o.gone(pod))
	o.until(lane, "only the collector to hold it", func() bool { return slices.Equal(lane.Finalizers, []string{metav1.FinalizerOrphanDependents}) })
	expect.Equal(t, "ending", o.onlyRecord(lane).Ending, audit.EndingDeleted)
}

func TestTheRecordSaysWhatWasNotCopied(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	o.down.Store(true)
	lane := o.running()
	expect.NoError(t, o.patch(o.root, o.shop(), `spec: {budget: {attempts: 9}}`))
	expect.NoError(t, o.admin.DeleteAllOf(t.Context(), &v1alpha1.Evidence{}, client.InNamespace(o.name)))
	expect.NoError(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "a sealing that failed", func() bool { return lane.Status.Record.Problem != "" })
	expect.Equal(t, "the lane has gone without its record", o.gone(lane)(), false)
	o.down.Store(false)
	o.until(lane, "the lane to go", o.gone(lane))
	expect.Error(t, gapsOf(o.onlyRecord(lane)), "1 of the lane's 1 Evidence objects were deleted", "generation 1 of contract "+o.name+"/shop applied")
}

func TestALaneStrippedOfItsFinalizerIsSealedFromItsCopies(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour)
	lane := o.running()
	o.awaitCopies(lane, 1)
	o.down.Store(true)
	expect.NoError(t, o.author.Delete(t.Context(), lane))
	expect.NoError(t, o.patch(o.author, lane, `metadata: {finalizers: null}`))
	o.down.Store(false)
	o.until(lane, "a call to seal", func() bool { return o.seals.Load() > 0 })

	record := o.onlyRecord(lane)
	expect.Equal(t, "Evidence and contracts", len(record.Evidence)+len(record.Contracts), 2)
	expect.Error(t, gapsOf(record), "finalizer was removed")
}

func TestASealingThatCannotFinishLetsGo(t *testing.T) {
	recorder, registry := metrics.NewRecorder(time.Now, func() (metrics.Cluster, error) { return metrics.Cluster{}, nil }), prometheus.NewRegistry()
	registry.MustRegister(recorder)
	o := newWorkspace(t).operate(300*time.Millisecond, func(o *controllers.Options) { o.Metrics = recorder })
	o.down.Store(true)
	lane := o.running()
	expect.NoError(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "the lane to go", o.gone(lane))
	for _, namespace := range []string{o.name, operatorNamespace} {
		o.until(lane, "a warning in "+namespace, func() bool {
			var events eventsv1.EventList
			expect.NoError(t, o.admin.List(t.Context(), &events, client.InNamespace(namespace)))
			return slices.ContainsFunc(events.Items, func(e eventsv1.Event) bool {
				return e.Type == corev1.EventTypeWarning && e.Reason == "NotSealed" && strings.Contains(e.Note, lane.Name)
			})
		})
	}
	expect.Equal(t, "records", len(o.records(lane)), 0)

	families, err := registry.Gather()
	expect.NoError(t, err)
	var unsealed float64
	for _, family := range families {
		if family.GetName() == string(metrics.UnsealedLanes) {
			unsealed = family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	expect.Equal(t, "lanes counted as unsealed", unsealed, 1)
}
