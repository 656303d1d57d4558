package integration

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const (
	revision      = "0123456789abcdef0123456789abcdef"
	otherRevision = "fedcba9876543210fedcba9876543210"
	shopURL       = "https://git.example.com/acme/shop.git"

	signOff = v1alpha1.AnnotationSignOffPrefix + "security"
	reject  = v1alpha1.AnnotationRejectPrefix + "security"
	bypass  = v1alpha1.AnnotationBypassPrefix + "lint"
)

// workspace is a namespace with the sample contract, and a user for each role.
type workspace struct {
	*cluster
	t    *testing.T
	name string

	owner, author, viewer *user
	// security holds the sample's grants, and reviewer only the shipped role.
	security, reviewer *user
	// insider is an author who also holds the sample's grants. So is robot, a service account.
	insider, robot *user
	// ci holds the sample's grant of attest, and attester only the shipped role.
	ci, attester *user
	// controller is the manager's account, here with the rights of a wildcard role, as root is.
	controller, root *user
}

// user is an impersonated client that keeps the warnings it is sent.
type user struct {
	client.Client
	name     string
	warnings []string
}

func (u *user) HandleWarningHeader(_ int, _, text string) { u.warnings = append(u.warnings, text) }

func newWorkspace(t *testing.T) *workspace {
	t.Helper()
	return sharedCluster(t).newWorkspace(t)
}

func (c *cluster) newWorkspace(t *testing.T) *workspace {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "workspace-"}}
	expect.NoError(t, c.admin.Create(t.Context(), namespace))
	w := &workspace{cluster: c, t: t, name: namespace.Name}

	_, err := c.kubectl("", "create", "-n", w.name, "-f", filepath.Join(configDir, "samples", "reviewers.yaml"))
	expect.NoError(t, err)
	w.owner = w.newUser("owner", "lanekeeper-contract-owner")
	w.author = w.newUser("author", "lanekeeper-lane-author")
	w.viewer = w.newUser("viewer", "lanekeeper-viewer")
	w.reviewer = w.newUser("reviewer", "lanekeeper-reviewer")
	w.security = w.newUser("security", "lanekeeper-viewer", "security-team")
	w.insider = w.newUser("insider", "lanekeeper-lane-author", "security-team")
	w.robot = w.newUser("system:serviceaccount:"+w.name+":robot", "lanekeeper-lane-author", "security-team")
	w.ci = w.newUser("system:serviceaccount:"+w.name+":ci", "")
	w.attester = w.newUser("attester", "lanekeeper-attester")
	w.controller = w.newUser(managerUser, "cluster-admin")
	w.root = w.newUser("root", "cluster-admin")
	// Bindings take effect in the order that they were made.
	expect.NoError(t, eventually(func() error { return w.root.Get(t.Context(), client.ObjectKeyFromObject(namespace), namespace) }))
	expect.NoError(t, w.owner.Create(t.Context(), sample[v1alpha1.BackpressureContract](w, "contract.yaml")))
	return w
}

// newUser binds a ClusterRole, if one is named.
func (w *workspace) newUser(name, clusterRole string, groups ...string) *user {
	w.t.Helper()
	if clusterRole != "" {
		expect.NoError(w.t, w.admin.Create(w.t.Context(), &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: name},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterRole},
			Subjects:   []rbacv1.Subject{{Kind: "User", Name: name}},
		}))
	}
	u := &user{name: name}
	config := w.configFor(name, groups...)
	config.WarningHandler = u
	var err error
	u.Client, err = client.New(config, client.Options{Scheme: w.scheme, Mapper: w.mapper})
	expect.NoError(w.t, err)
	return u
}

// sample reads a file of config/samples as an object of the workspace.
func sample[T any, P interface {
	*T
	client.Object
}](w *workspace, file string) P {
	w.t.Helper()
	data, err := os.ReadFile(filepath.Join(configDir, "samples", file))
	expect.NoError(w.t, err)
	object := P(new(T))
	expect.NoError(w.t, yaml.UnmarshalStrict(data, object))
	object.SetNamespace(w.name)
	return object
}

func newLane(namespace string) *v1alpha1.AgentLane {
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "lane-"},
		Spec:       v1alpha1.LaneSpec{Brief: "Fix the redirect."},
	}
}

// lane creates a lane as a user and gives it a status as the controller.
func (w *workspace) lane(creator *user, status v1alpha1.LaneStatus) *v1alpha1.AgentLane {
	w.t.Helper()
	lane := newLane(w.name)
	expect.NoError(w.t, creator.Create(w.t.Context(), lane))
	w.setStatus(lane, status)
	return lane
}

func (w *workspace) setStatus(lane *v1alpha1.AgentLane, status v1alpha1.LaneStatus) {
	w.t.Helper()
	lane.Status = status
	expect.NoError(w.t, w.controller.Status().Update(w.t.Context(), lane))
}

// in is the status of a lane that has a revision.
func in(phase v1alpha1.Phase) v1alpha1.LaneStatus {
	return v1alpha1.LaneStatus{Phase: phase, Repository: shopURL, BaseCommit: strings.Repeat("a", 40), Revision: revision}
}

// patch sends a merge patch, given as YAML.
func (w *workspace) patch(u *user, object client.Object, patch string) error {
	data, err := yaml.YAMLToJSON([]byte(patch))
	expect.NoError(w.t, err)
	return u.Patch(w.t.Context(), object, client.RawPatch(types.MergePatchType, data))
}

func (w *workspace) annotate(u *user, lane *v1alpha1.AgentLane, key, value string) error {
	return w.patch(u, lane, fmt.Sprintf("metadata: {annotations: {%q: %q}}", key, value))
}

func (w *workspace) shop() *v1alpha1.BackpressureContract {
	return &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "shop"}}
}

func (w *workspace) ledgerOf(lane *v1alpha1.AgentLane) decisions.Ledger {
	w.t.Helper()
	var stored v1alpha1.AgentLane
	expect.NoError(w.t, w.admin.Get(w.t.Context(), client.ObjectKeyFromObject(lane), &stored))
	l, err := decisions.Of(&stored)
	expect.NoError(w.t, err)
	return l
}

func (w *workspace) wantEntries(t *testing.T, lane *v1alpha1.AgentLane, want ...decisions.Entry) {
	t.Helper()
	if diff := cmp.Diff(want, w.ledgerOf(lane).Entries, cmpopts.IgnoreTypes(time.Time{})); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}
}

func (c *cluster) allowed(t *testing.T, name string, attributes authorizationv1.ResourceAttributes) bool {
	t.Helper()
	review := authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: name, Groups: []string{"system:authenticated"}, ResourceAttributes: &attributes,
	}}
	expect.NoError(t, c.admin.Create(t.Context(), &review))
	return review.Status.Allowed
}

// wantWarning checks and forgets the warnings so far. With no parts, there must be none.
func (u *user) wantWarning(t *testing.T, parts ...string) {
	t.Helper()
	var warned error
	if len(u.warnings) > 0 {
		warned = errors.New(strings.Join(u.warnings, "\n"))
	}
	u.warnings = nil
	if err := expect.Mismatch(warned, parts...); err != nil {
		t.Errorf("warnings: %v", err)
	}
}
