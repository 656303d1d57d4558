package webhooks

import (
	"context"
	"slices"
	"strings"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// recordLedger writes down what was asked. validateLane then decides whether that may be stored.
func (a admitter) recordLedger(ctx context.Context, req admission.Request) admission.Response {
	write, err := laneWrite(req)
	// The schema is checked next and names a malformed field better than the
	// decoder does. Should it let the lane through, validateLane refuses it.
	if err != nil || a.unjudged(write) {
		return admission.Allowed("")
	}
	peers, err := a.readEarlier(ctx, req.Namespace, &write)
	if err != nil {
		return respond(err, nil)
	}
	change, err := decisions.Record(write, time.Now())
	response := respond(err, change.Warnings)
	if err == nil {
		response.Patches = append(holdForSealing(change), setAnnotation(write.New.ObjectMeta, v1alpha1.AnnotationLedger, change.Ledger.String()))
		response.Patches = append(response.Patches, inherit(write, peers)...)
	}
	return response
}

// unjudged reports whether a write holds no decision of its own user's.
func (a admitter) unjudged(write decisions.Write) bool {
	return write.Idle() || write.User == a.ControllerUser && write.Relays()
}

func laneWrite(req admission.Request) (decisions.Write, error) {
	old, lane, err := decode[v1alpha1.AgentLane](req)
	return decisions.Write{Old: old, New: lane, User: req.UserInfo.Username}, err
}

// setAnnotation is written by hand because a patch derived from the Go type would
// also normalise the spec, which GitOps tools report as drift.
func setAnnotation(object metav1.ObjectMeta, key, value string) jsonpatch.Operation {
	const annotations = "/metadata/annotations"
	if len(object.Annotations) == 0 {
		return jsonpatch.NewOperation("add", annotations, map[string]string{key: value})
	}
	return jsonpatch.NewOperation("add", annotations+"/"+strings.ReplaceAll(key, "/", "~1"), value)
}

// holdForSealing gives the finalizer to a new lane and to one that a decision
// reopens, and keeps it through a replace. A write that only removes it never gets here.
func holdForSealing(change decisions.Change) []jsonpatch.Operation {
	lane, old := change.New, change.Old
	held := func(l *v1alpha1.AgentLane) bool { return slices.Contains(l.Finalizers, v1alpha1.FinalizerSeal) }
	// The API server refuses a new finalizer on a lane that is being deleted.
	due := old == nil || held(old) || len(change.Added) > 0 && old.DeletionTimestamp == nil
	if !due || held(lane) || lane.Spec.Probe {
		return nil
	}
	return []jsonpatch.Operation{jsonpatch.NewOperation("add", "/metadata/finalizers", slices.Concat(lane.Finalizers, []string{v1alpha1.FinalizerSeal}))}
}
