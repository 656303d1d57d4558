package integration

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// ownerKey signs policies.
type ownerKey struct {
	ssh.Signer
	t *testing.T
}

func newOwnerKey(t *testing.T) ownerKey {
	t.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	expect.NoError(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	expect.NoError(t, err)
	return ownerKey{signer, t}
}

func (k ownerKey) String() string { return string(ssh.MarshalAuthorizedKey(k.PublicKey())) }

func (k ownerKey) sign(c *v1alpha1.BackpressureContract, at time.Time) string {
	k.t.Helper()
	sig, err := signature.Sign(c, k, at)
	expect.NoError(k.t, err)
	c.Spec.PolicySignature = sig
	return sig
}

func pinsOf(namespace, entry string) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: operatorNamespace, Name: signature.ConfigMap},
		Data:       map[string]string{namespace: entry},
	}
}

// pin replaces all pins until the test ends.
func (w *workspace) pin(namespace, entry string) {
	w.t.Helper()
	pins := pinsOf(namespace, entry)
	if err := w.admin.Update(w.t.Context(), pins); !apierrors.IsNotFound(err) {
		expect.NoError(w.t, err)
		return
	}
	expect.NoError(w.t, w.admin.Create(w.t.Context(), pins))
	w.t.Cleanup(func() { expect.NoError(w.t, w.admin.Delete(context.Background(), pins)) })
}

func (w *workspace) setSignature(sig string) error {
	return w.patch(w.owner, w.shop(), fmt.Sprintf("spec: {policySignature: %q}", sig))
}

func TestPinnedKeysAtAdmission(t *testing.T) {
	w, key, now := newWorkspace(t), newOwnerKey(t), time.Now()
	shop := sample[v1alpha1.BackpressureContract](w, "contract.yaml")
	admitLane := func() error { return w.author.Create(t.Context(), newLane(w.name), client.DryRunAll) }
	refusesLanes := func(parts ...string) { // once the manager's cache has the new pins
		t.Helper()
		expect.NoError(t, eventually(func() error { return expect.Mismatch(admitLane(), parts...) }))
	}
	running := w.lane(w.author, in(v1alpha1.PhaseActing))

	w.pin("another-workspace", "unreadable")
	expect.NoError(t, admitLane())

	w.pin(w.name, key.String())
	expect.Error(t, w.root.Update(t.Context(), pinsOf(w.name, "")), "forbidden")
	refusesLanes("/shop: the policy is not signed")
	expect.Error(t, w.try("image: other"), "spec.policySignature", "not signed")
	expect.NoError(t, w.patch(w.owner, w.shop(), "metadata: {labels: {team: web}}"))
	expect.NoError(t, w.annotate(w.author, running, v1alpha1.AnnotationCancel, "enough"))

	expect.Error(t, w.setSignature(newOwnerKey(t).sign(shop, now)), "is not pinned")
	expect.NoError(t, w.setSignature(key.sign(shop, now)))
	expect.NoError(t, admitLane())
	expect.NoError(t, w.try("image: other"))
	expect.Error(t, w.try("policySignature: null"), "not signed")
	expect.Error(t, w.try("policy: {forbid: null}"), "does not match")
	expect.Error(t, w.try("policy: null"), "does not match")
	expect.Error(t, w.try("repositories: [{url: 'https://git.example.com/other'}]"), "does not match")
	expect.Error(t, w.setSignature(key.sign(shop, now.Add(-time.Hour))), "older than the stored")

	// Deleting the contract forgets the stored time, and only the pins remember.
	expect.NoError(t, w.owner.Delete(t.Context(), w.shop()))
	expect.NoError(t, w.owner.Create(t.Context(), shop))
	w.pin(w.name, key.String()+"not-before "+now.Format(time.RFC3339))
	refusesLanes("are void")
	expect.NoError(t, w.setSignature(key.sign(shop, now)))

	w.pin(w.name, key.String()+"require baseline")
	refusesLanes("/baseline is missing")
	baseline := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "baseline"}}
	baseline.Spec.Policy.Forbid = []v1alpha1.ForbidRule{{Paths: []v1alpha1.Glob{"é/**"}, Reason: "<a> & \"b\"\u2028\t😀\n"}}
	expect.Error(t, w.owner.Create(t.Context(), baseline), "not signed")
	key.sign(baseline, now)
	expect.NoError(t, w.owner.Create(t.Context(), baseline))
	expect.NoError(t, admitLane())

	w.pin(w.name, key.String()+"requires baseline")
	refusesLanes("cannot be read", "line 2")
	expect.Error(t, w.try("image: other"), "cannot be read")

	w.pin(operatorNamespace, key.String()+"require company")
	refusesLanes(operatorNamespace + "/company is missing")
}

// The controllers run with the manager's rights, so this also shows that those suffice to watch the pins.
func TestAChangeOfPinsReachesLanesAndContracts(t *testing.T) {
	w, key := newWorkspace(t), newOwnerKey(t)
	lane := newLane(w.name)
	lane.Spec.Suspend = true // so that it needs no pod
	expect.NoError(t, w.author.Create(t.Context(), lane))
	w.startControllers()
	await := func(phase v1alpha1.Phase, ready ...string) {
		t.Helper()
		expect.NoError(t, eventually(func() error {
			shop := w.shop()
			if err := errors.Join(w.admin.Get(t.Context(), client.ObjectKeyFromObject(lane), lane), w.admin.Get(t.Context(), client.ObjectKeyFromObject(shop), shop)); err != nil {
				return err
			}
			c := meta.FindStatusCondition(shop.Status.Conditions, v1alpha1.ConditionReady)
			if c == nil || lane.Status.Phase != phase {
				return fmt.Errorf("the lane is %q, and the contract's Ready is %v", lane.Status.Phase, c)
			}
			return expect.Mismatch(fmt.Errorf("%s %s: %s", c.Status, c.Reason, c.Message), ready...)
		}))
	}
	await(v1alpha1.PhasePending, "True InForce")
	w.pin(w.name, key.String())
	await(v1alpha1.PhaseBlocked, "False PolicyNotSigned", "not signed")
	expect.NoError(t, w.setSignature(key.sign(sample[v1alpha1.BackpressureContract](w, "contract.yaml"), time.Now())))
	await(v1alpha1.PhasePending, "True InForce", "signed by "+ssh.FingerprintSHA256(key.PublicKey()))
	// A lane's own status write wakes it once more, and may happen to carry one change along, but not all of these.
	for range 15 {
		w.pin(w.name, newOwnerKey(t).String())
		await(v1alpha1.PhaseBlocked, "False PolicyNotSigned", "is not pinned")
		w.pin(w.name, key.String())
		await(v1alpha1.PhasePending, "True InForce")
	}
}

// startControllers runs them for this workspace alone, until the test ends.
func (w *workspace) startControllers() {
	w.t.Helper()
	options, err := controllers.CacheOptions(operatorNamespace)
	expect.NoError(w.t, err)
	options.DefaultNamespaces = map[string]cache.Config{w.name: {}, operatorNamespace: {}}
	mgr, err := ctrl.NewManager(w.configFor(managerUser), ctrl.Options{
		Scheme: w.scheme, Cache: options,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
	})
	expect.NoError(w.t, err)
	expect.NoError(w.t, controllers.Setup(w.t.Context(), mgr, controllers.Options{Namespace: operatorNamespace}))
	done := make(chan error, 1)
	go func() { done <- mgr.Start(w.t.Context()) }()
	w.t.Cleanup(func() { expect.NoError(w.t, <-done) })
}
