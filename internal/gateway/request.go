package gateway

import (
	"net/http"
	"regexp"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

type kind int

const (
	artifact kind = iota
	snapshot
)

// request is what a caller asks for.
type request struct {
	method string
	lane   protocol.Lane
	kind   kind
	// name is an artifact's or a snapshot's.
	name string
}

var (
	artifactName = regexp.MustCompile(`^(0|[1-9][0-9]{0,9})/[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)
	snapshotName = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})(\.[0-9a-f]{32})?$`)
)

// validate keeps everything that could leave a directory out of the store's keys.
func (r request) validate() error {
	switch {
	case !validNames(r.lane):
		return &refusal{http.StatusBadRequest, "the namespace or the lane's name is not a Kubernetes name"}
	case r.kind == artifact && !artifactName.MatchString(r.name):
		return &refusal{http.StatusBadRequest,
			"an artifact's name is SEQUENCE/FILE, where FILE is a letter or digit and up to 99 more of those, '.', '_' or '-'"}
	case r.kind == snapshot && !snapshotName.MatchString(r.name):
		return &refusal{http.StatusBadRequest, "a snapshot's name is a full commit ID in lower case, which a dot and 32 hex digits may follow"}
	}
	return nil
}

func (r request) key(lane *v1alpha1.AgentLane) (store.Key, error) {
	if r.kind == artifact {
		owner, name := locate(lane, r.name)
		return store.ArtifactKey(lane.Namespace, string(owner), name), nil
	}
	repository, err := giturl.Parse(lane.Status.Repository)
	if err != nil {
		return "", &refusal{http.StatusConflict, "the lane's status.repository " + err.Error()}
	}
	return store.SnapshotKey(lane.Namespace, repository.Key, r.name), nil
}

// locate finds an artifact among the lane's own, but for the few of earlier lanes' that its status names.
func locate(lane *v1alpha1.AgentLane, name string) (owner types.UID, stored string) {
	c := lane.Status.Continuation
	for i, earlier := range c.Lanes {
		lent := map[string]*v1alpha1.Artifact{protocol.EarlierLaneReport(i): earlier.Report}
		if i == len(c.Lanes)-1 {
			lent[protocol.EarlierChange] = c.Change
		}
		if a := lent[name]; a != nil && artifactName.MatchString(a.Name) {
			return earlier.UID, a.Name
		}
	}
	return lane.UID, name
}

func validNames(lane protocol.Lane) bool {
	return len(validation.IsDNS1123Label(lane.Namespace)) == 0 && len(validation.IsDNS1123Subdomain(lane.Name)) == 0
}
