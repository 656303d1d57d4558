package webhooks

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// holding has these contracts and no pins. A real cache cannot be kept behind.
type holding []v1alpha1.BackpressureContract

func (h holding) List(_ context.Context, list client.ObjectList, opts ...client.ListOption) error {
	if new(client.ListOptions).ApplyOptions(opts).Namespace == "demo" {
		list.(*v1alpha1.BackpressureContractList).Items = h
	}
	return nil
}

func (holding) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return nil
}

type pinsDown struct{ holding }

func (pinsDown) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return errDown
}

func TestAStaleCacheOnlyLetsNewLanesIn(t *testing.T) {
	var lax v1alpha1.BackpressureContract
	sample, err := os.ReadFile("../config/samples/contract.yaml")
	if err != nil || yaml.UnmarshalStrict(sample, &lax) != nil {
		t.Fatal("the sample contract cannot be read: ", err)
	}
	lax.Namespace = "demo"
	strict := *lax.DeepCopy()
	strict.Generation++
	strict.Spec.Policy.Forbid = []v1alpha1.ForbidRule{{Name: "audited", Paths: []v1alpha1.Glob{"src/payments/**"}}}
	strict.Spec.Budget.Retries = new(int32(0))

	request := func(old *v1alpha1.AgentLane, edit func(*v1alpha1.AgentLane)) (admission.Request, *v1alpha1.AgentLane) {
		req := admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{Operation: admissionv1.Create, Namespace: "demo", UserInfo: requester}}
		lane := &v1alpha1.AgentLane{}
		lane.Namespace, lane.Name, lane.Annotations = "demo", "fix", map[string]string{}
		if old != nil {
			req.Operation, req.OldObject, lane = admissionv1.Update, raw(t, old), old.DeepCopy()
		}
		edit(lane)
		change, err := decisions.Record(decisions.Write{Old: old, New: lane, User: requester.Username}, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		lane.Annotations[v1alpha1.AnnotationLedger] = change.Ledger.String()
		req.Object = raw(t, lane)
		return req, lane
	}
	create, lane := request(nil, func(l *v1alpha1.AgentLane) { l.Spec.Scope = []v1alpha1.Glob{"src/payments/**"} })
	lane.Status.Phase = v1alpha1.PhaseBlocked
	amend, _ := request(lane, func(l *v1alpha1.AgentLane) { l.Spec.Brief = "More." })
	retry, _ := request(lane, func(l *v1alpha1.AgentLane) { l.Annotations[v1alpha1.AnnotationRetry] = "1" })

	admitContract := func(namespace string, c v1alpha1.BackpressureContract, dryRun bool) func(admitter) {
		return func(a admitter) {
			req := admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{Operation: admissionv1.Create, Namespace: namespace, DryRun: &dryRun}}
			if req.Object.Raw, err = json.Marshal(c); err != nil {
				t.Fatal(err)
			}
			if got := a.validateContract(t.Context(), req); !got.Allowed {
				t.Fatal(got.Result.Message)
			}
		}
	}
	recreated := *strict.DeepCopy()
	recreated.UID, recreated.Generation = "another", lax.Generation
	nothing := func(admitter) {}
	neverStored := func(a admitter) {
		admitContract("demo", strict, false)(a)
		a.cache.awaited[0].until = time.Now().Add(-time.Second)
	}
	for name, tc := range map[string]struct {
		cached, stored client.Reader
		before         func(admitter)
		req            admission.Request
		refusal        string
	}{
		"a new lane":                     {holding{lax}, holding{strict}, nothing, create, ""},
		"after a write that is cached":   {holding{lax}, holding{strict}, admitContract("demo", lax, false), create, ""},
		"after a write that is not":      {holding{lax}, holding{strict}, admitContract("demo", strict, false), create, "shop/audited"},
		"after a contract was recreated": {holding{lax}, holding{recreated}, admitContract("demo", recreated, false), create, "shop/audited"},
		"after a cluster-wide write":     {holding{lax}, holding{strict}, admitContract("operator", strict, false), create, "shop/audited"},
		"after a write elsewhere":        {holding{lax}, holding{strict}, admitContract("other", strict, false), create, ""},
		"after a dry run":                {holding{lax}, holding{strict}, admitContract("demo", strict, true), create, ""},
		"long after a write that failed": {holding{lax}, holding{strict}, neverStored, create, ""},
		"an amendment":                   {holding{lax}, holding{strict}, nothing, amend, "shop/audited"},
		"a decision":                     {holding{lax}, holding{strict}, nothing, retry, "its 0 retries"},
		"a rule that was lifted":         {holding{strict}, holding{lax}, nothing, create, ""},
		"a contract that is not cached":  {holding{}, holding{lax}, nothing, create, ""},
		"a cache that fails":             {&failing{}, holding{strict}, nothing, create, "shop/audited"},
		"pins that cannot be read":       {pinsDown{holding{lax}}, pinsDown{holding{lax}}, nothing, create, errDown.Error()},
	} {
		a := admitter{reader: tc.stored, cache: newContractCache(tc.cached), writer: &failing{}}
		a.OperatorNamespace = "operator"
		tc.before(a)
		if got := a.validateLane(t.Context(), tc.req); got.Allowed != (tc.refusal == "") || !strings.Contains(got.Result.Message, tc.refusal) {
			t.Errorf("%s: allowed = %t with %q, want the refusal %q", name, got.Allowed, got.Result.Message, tc.refusal)
		}
	}
}
