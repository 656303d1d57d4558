package gateway

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// caller is a pod that proved who it is, or else a reader with a key that is yet to be checked.
type caller struct {
	pod *pod
	key string
}

type pod struct {
	namespace, name string
	uid             types.UID
}

// A lane that does not exist gets the same answers, so a stranger learns nothing from them.
var (
	errWrongKey = &refusal{http.StatusNotFound, "no such lane, or the key is not its key"}
	errWrongPod = &refusal{http.StatusForbidden, "this pod is not the current run of that lane"}
)

var (
	errReadOnly    = &refusal{http.StatusForbidden, "a lane's key only reads its artifacts"}
	errOtherRun    = &refusal{http.StatusForbidden, "a run may write only below its own sequence"}
	errNotBaseRead = &refusal{http.StatusForbidden, "only a prepare run may do more with snapshots than get the lane's base commit"}
)

// authorize decides a well-formed request. The lane is nil if there is none.
func authorize(who caller, req request, lane *v1alpha1.AgentLane) error {
	if who.pod == nil {
		return authorizeReader(who.key, req, lane)
	}
	run := currentRun(*who.pod, lane)
	if run == nil {
		return errWrongPod
	}
	if req.kind == snapshot {
		if run.Step == v1alpha1.StepPrepare || req.method == http.MethodGet && req.name == lane.Status.BaseCommit {
			return nil
		}
		return errNotBaseRead
	}
	if req.method == http.MethodPut && !strings.HasPrefix(req.name, protocol.ArtifactName(run.Sequence, "")) {
		return errOtherRun
	}
	return nil
}

func authorizeReader(key string, req request, lane *v1alpha1.AgentLane) error {
	if lane == nil || key == "" || subtle.ConstantTimeCompare([]byte(key), []byte(lane.Status.Artifacts.Key)) != 1 {
		return errWrongKey
	}
	if req.kind == snapshot || req.method == http.MethodPut {
		return errReadOnly
	}
	return nil
}

// currentRun finds the run under way that a pod is for, or nil. It goes by name alone
// until the controller has recorded the pod's UID, because a pod may call before that.
func currentRun(p pod, lane *v1alpha1.AgentLane) *v1alpha1.Run {
	if lane == nil || p.namespace != lane.Namespace {
		return nil
	}
	if run := lane.Status.RunIn(p.name); run != nil && (run.PodUID == "" || p.uid == run.PodUID) {
		return run
	}
	return nil
}
