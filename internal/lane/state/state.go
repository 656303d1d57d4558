// Package state is a lane while one decision is made about it, and the bookkeeping
// that lasts from one decision to the next. Only the gate and its steps import it.
package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Lane is the working copy of a lane.
type Lane struct {
	// Stored is the lane as it was read. Nothing changes it.
	Stored *v1alpha1.AgentLane
	Spec   v1alpha1.LaneSpec
	Status *v1alpha1.LaneStatus
	Books
	// Ending is nil until the lane has ended.
	Ending *Ending

	Now    time.Time
	Ledger decisions.Ledger
	// Relayed is set if this decision has added to Ledger.
	Relayed bool
	Hint    Hint
	// Blocked is what keeps the work of a lane that is Following from going on. It is nil if nothing does.
	Blocked *Blocked
	// Terms has no contract while none can govern the lane.
	Terms contract.Terms
	// Pods are those of the runs under way, by name.
	Pods map[string]Pod
	// Evidence is the lane's own by name, with what this decision has issued.
	Evidence map[string]*v1alpha1.Evidence
	Issued   []v1alpha1.Evidence
	Events   []Event

	// Peers are the lanes of the workspace, or nil if they were not read. Use Others.
	Peers      []v1alpha1.AgentLane
	WantsPeers bool

	loaded []byte
}

// Ending is how a lane ended.
type Ending struct {
	Phase           v1alpha1.Phase
	Reason, Message string
}

// Wait is why a lane is where it is.
type Wait struct {
	// Reason is one of the API's, Short fits a table's column, and Message says what to do.
	Reason, Short, Message string
}

// Blocked is a wait that only a person can end.
type Blocked struct {
	Reason string
	// Retry is set if a retry would be admitted, and could end it.
	Retry bool
}

// Pod is what is known of a run's pod.
type Pod struct {
	// UID is empty while there is no pod.
	UID types.UID
	// Waiting says what holds the pod up, if anything does.
	Waiting string
	// Recheck is when to look again, should nothing be heard before.
	Recheck time.Time

	// Activity is the latest in the run's journal, if that could be read.
	Activity *protocol.PodActivity

	// Report or Problem is set once the run is over.
	Report  *protocol.Report
	Problem *protocol.Problem
	Seconds int64
	// Images maps the names of the images of sandboxes and services to what the kubelet resolved them to.
	Images map[string]string
	// Resolved holds the images of all its containers, for the audit record.
	Resolved []v1alpha1.ResolvedImage
}

// Load makes a working copy of a lane that has been through Upgrade.
func Load(lane *v1alpha1.AgentLane) (*Lane, error) {
	l := &Lane{Stored: lane, Spec: lane.Spec, Status: lane.Status.DeepCopy(), Evidence: map[string]*v1alpha1.Evidence{}}
	if c := meta.FindStatusCondition(l.Status.Conditions, v1alpha1.ConditionSucceeded); l.Status.Phase.Final() {
		c = cmp.Or(c, &metav1.Condition{})
		l.Ending = &Ending{l.Status.Phase, c.Reason, c.Message}
	}
	if raw := l.Status.Bookkeeping; raw != nil {
		if err := json.Unmarshal(raw.Raw, &l.Books); err != nil || l.Version != version {
			return nil, fmt.Errorf("status.bookkeeping has version %d, and this operator reads version %d: upgrade the operator", l.Version, version)
		}
		l.loaded = l.encode()
	}
	return l, nil
}

// Save puts the bookkeeping into the status. The API server reorders its keys, so
// it is left as it was read unless it has changed.
func (l *Lane) Save() {
	if data := l.encode(); !bytes.Equal(data, l.loaded) {
		l.Status.Bookkeeping = &runtime.RawExtension{Raw: data}
	}
}

// Mode is the lane's, with its default.
func (l *Lane) Mode() v1alpha1.Mode { return l.Spec.EffectiveMode() }

// Ended reports whether the lane has ended in this phase.
func (l *Lane) Ended(phase v1alpha1.Phase) bool { return l.Ending != nil && l.Ending.Phase == phase }

// End ends the lane, and gives up what it was waiting for.
func (l *Lane) End(phase v1alpha1.Phase, reason, message string) {
	l.InterruptRuns(message)
	l.Reopen(func(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StateRunning }) // an external check
	l.Ending = &Ending{phase, reason, message}
}

// Others returns the lanes of the workspace. If they were not read, the decision is void and must be made again.
func (l *Lane) Others() []v1alpha1.AgentLane {
	l.WantsPeers = l.Peers == nil
	return l.Peers
}

// Current is the lane with this decision's status so far.
func (l *Lane) Current() *v1alpha1.AgentLane {
	lane := *l.Stored
	lane.Status = *l.Status
	return &lane
}

// Last returns the last n items of a list.
func Last[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// Bounds of the status' schema.
const (
	MaxChecks  = 32
	MaxMessage = 1024
	maxHistory = 40
)
