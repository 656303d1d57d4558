package gateway

import (
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// pod is one that proved who it is.
type pod struct {
	namespace, name string
	uid             types.UID
}

// A lane that does not exist gets the same answer, so a stranger learns nothing from it.
var errWrongPod = &refusal{http.StatusForbidden, "this pod is not the current run of that lane"}

var (
	errUnrecorded  = &refusal{http.StatusServiceUnavailable, "the controller has yet to record this pod"}
	errOtherRun    = &refusal{http.StatusForbidden, "a run may write only below its own sequence"}
	errNotYourCall = &refusal{http.StatusForbidden, "this call is not open to that run"}
	errNotBaseRead = &refusal{http.StatusForbidden, "only a prepare run may do more with snapshots than get the lane's base commit"}
)

// authorize decides a well-formed request. The lane is nil if there is none.
func authorize(who pod, req request, lane *v1alpha1.AgentLane) error {
	run, err := currentRun(who, lane)
	if err != nil {
		return err
	}
	if req.kind == snapshot {
		if run.Step == v1alpha1.StepPrepare || req.method == http.MethodGet && protocol.SnapshotCommit(req.name) == lane.Status.BaseCommit {
			return nil
		}
		return errNotBaseRead
	}
	if req.method == http.MethodPut && !strings.HasPrefix(req.name, protocol.ArtifactName(run.Sequence, "")) {
		return errOtherRun
	}
	return nil
}

// currentRun finds the run under way that a pod is for. A pod must wait until the controller has recorded
// it: should both die before that, the run is started again, and must not have spent or stored anything.
func currentRun(p pod, lane *v1alpha1.AgentLane) (*v1alpha1.Run, error) {
	if lane == nil || p.namespace != lane.Namespace {
		return nil, errWrongPod
	}
	switch run := lane.Status.RunIn(p.name); {
	case run != nil && run.PodUID == "":
		return nil, errUnrecorded
	case run != nil && run.PodUID == p.uid:
		return run, nil
	}
	return nil, errWrongPod
}

// Which runs may make a call.
const anyRun, prepareRun = false, true

// forRuns serves a call of a lane's current run.
func (m *service) forRuns(onlyPrepare bool, call func(http.ResponseWriter, *http.Request, *v1alpha1.AgentLane) error) http.HandlerFunc {
	return m.route(func(w http.ResponseWriter, r *http.Request) error {
		who, lane, err := m.caller(r)
		if err != nil {
			return err
		}
		run, err := currentRun(who, lane)
		if err != nil {
			return err
		}
		if onlyPrepare && run.Step != v1alpha1.StepPrepare {
			return errNotYourCall
		}
		return call(w, r, lane)
	})
}
