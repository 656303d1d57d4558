package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// test/integration covers admission against a real API server. These tests are
// for what a healthy one never does.

var errDown = errors.New("etcd is down")

// failing cannot read. It allows every review, unless reviewErr is set.
type failing struct {
	client.Client
	reviewErr error
	reviewed  []authorizationv1.SubjectAccessReviewSpec
}

func (*failing) List(context.Context, client.ObjectList, ...client.ListOption) error { return errDown }

func (*failing) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return errDown
}

func (f *failing) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	review := object.(*authorizationv1.SubjectAccessReview)
	f.reviewed = append(f.reviewed, review.Spec)
	review.Status.Allowed = true
	return f.reviewErr
}

var requester = authenticationv1.UserInfo{
	Username: "author", UID: "7", Groups: []string{"developers"},
	Extra: map[string]authenticationv1.ExtraValue{"scopes": {"lanes"}},
}

// recorded returns the request that follows recordLedger, and its lane.
func recorded(t *testing.T, old *v1alpha1.AgentLane, decision string) (admission.Request, *v1alpha1.AgentLane) {
	t.Helper()
	req := admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{Operation: admissionv1.Create, Namespace: "demo", UserInfo: requester}}
	lane := &v1alpha1.AgentLane{}
	lane.Name, lane.Annotations = "fix", map[string]string{}
	if old != nil {
		req.Operation, req.OldObject = admissionv1.Update, raw(t, old)
		lane.Annotations[decision] = "1"
	}
	change, err := decisions.Record(decisions.Write{Old: old, New: lane, User: requester.Username}, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	lane.Annotations[v1alpha1.AnnotationLedger] = change.Ledger.String()
	req.Object = raw(t, lane)
	return req, lane
}

func raw(t *testing.T, lane *v1alpha1.AgentLane) runtime.RawExtension {
	t.Helper()
	data, err := json.Marshal(lane)
	if err != nil {
		t.Fatal(err)
	}
	return runtime.RawExtension{Raw: data}
}

func TestFailsClosed(t *testing.T) {
	create, lane := recorded(t, nil, "")
	cancel, _ := recorded(t, lane, v1alpha1.AnnotationCancel)
	retry, _ := recorded(t, lane, v1alpha1.AnnotationRetry)
	malformed := create
	malformed.Object.Raw = []byte(`{"spec": 1}`)
	claim := create
	claim.Object.Raw = []byte(`{"spec": {"type": "External", "check": "staging", "lane": {"name": "fix"}}}`)

	noLists := admitter{reader: &failing{}, cache: newContractCache(&failing{}), writer: &failing{}}
	noReviews := admitter{writer: &failing{reviewErr: errDown}}
	for name, tc := range map[string]struct {
		handle  admission.HandlerFunc
		req     admission.Request
		refusal string
	}{
		"a lane without contracts":     {noLists.validateLane, create, errDown.Error()},
		"a contract without contracts": {noLists.validateContract, create, errDown.Error()},
		"a retry without contracts":    {noLists.validateLane, retry, errDown.Error()},
		"a cancel without contracts":   {noLists.validateLane, cancel, ""},
		"a cancel without a review":    {noReviews.validateLane, cancel, errDown.Error()},
		"a claim without its lane":     {noLists.validateEvidence, claim, errDown.Error()},
		"a claim without a review":     {noReviews.completeAttestation, claim, errDown.Error()},
		"an unreadable lane":           {noLists.validateLane, malformed, "reading the"},
		"an unreadable contract":       {noLists.validateContract, malformed, "reading the"},
		"unreadable Evidence":          {noLists.validateEvidence, malformed, "reading the"},
	} {
		if got := tc.handle(t.Context(), tc.req); got.Allowed != (tc.refusal == "") || !strings.Contains(got.Result.Message, tc.refusal) {
			t.Errorf("%s: allowed = %t with %q, want the refusal %q", name, got.Allowed, got.Result.Message, tc.refusal)
		}
	}
}

// RBAC ignores the UID and the extra attributes, but other authorisers use them.
func TestReviewCarriesTheWholeIdentity(t *testing.T) {
	_, lane := recorded(t, nil, "")
	cancel, _ := recorded(t, lane, v1alpha1.AnnotationCancel)
	server := &failing{}
	admitter{writer: server}.validateLane(t.Context(), cancel)

	want := []authorizationv1.SubjectAccessReviewSpec{{
		User: "author", UID: "7", Groups: []string{"developers"},
		Extra: map[string]authorizationv1.ExtraValue{"scopes": {"lanes"}},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: "demo", Verb: "update", Group: "lanekeeper.dev", Version: "v1alpha1", Resource: "agentlanes", Name: "fix",
		},
	}}
	if diff := cmp.Diff(want, server.reviewed); diff != "" {
		t.Errorf("reviews (-want +got):\n%s", diff)
	}
}

func TestMessagesCannotSteerATerminal(t *testing.T) {
	got := respond(errors.New("a\x1b[2Jb"), []string{"c\x1b[2J\nd"})
	if diff := cmp.Diff([]string{"a\uFFFD[2Jb", "c\uFFFD[2J d"}, append([]string{got.Result.Message}, got.Warnings...)); diff != "" {
		t.Errorf("messages (-want +got):\n%s", diff)
	}
}
