package integration

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

const (
	// signOffs is how many of the stored lanes await one.
	signOffs = 100
	// admissions is enough calls for ten to lie beyond the 99th percentile.
	admissions = 1000
	// restWindow is how long a manager with nothing to do is watched.
	restWindow = 10 * time.Second
)

// BenchmarkScale measures the real manager as a process of its own. Pods are simulated:
// see history. The stored lanes are all in one workspace, which is the worst case.
func BenchmarkScale(b *testing.B) {
	r := newRig(b)
	small, large, shop := sixChecks("small"), sixChecks("large"), sixChecks("shop")
	for i := range 1000 {
		large.Spec.Policy.Forbid = append(large.Spec.Policy.Forbid, v1alpha1.ForbidRule{
			Name: fmt.Sprint("rule-", i), Reason: "Frozen until the migration ends.",
			Paths:        []v1alpha1.Glob{v1alpha1.Glob(fmt.Sprintf([]string{"src/frozen%d/**", "**/secret%d/**", "**/*.key%d"}[i%3], i))},
			Dependencies: []v1alpha1.Package{v1alpha1.Package(fmt.Sprint("package-", i))},
		})
	}
	b.Run("admission", func(b *testing.B) {
		r.runManager(b)
		b.Run("rules=1", func(b *testing.B) { r.measureAdmission(b, r.open(b, small)) })
		b.Run("rules=1000", func(b *testing.B) { r.measureAdmission(b, r.open(b, large)) })
	})
	for _, lanes := range []int{500, 5000} {
		b.Run(fmt.Sprint("lanes=", lanes), func(b *testing.B) { r.measureStored(b, shop, lanes) })
	}
}

// open creates a contract with its workspace, unless that was done before.
func (r *rig) open(b *testing.B, contract *v1alpha1.BackpressureContract) *v1alpha1.BackpressureContract {
	if contract.UID == "" {
		expect.NoError(b, r.admin.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: contract.Namespace}}))
		expect.NoError(b, r.admin.Create(b.Context(), &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: contract.Namespace, Name: "default"}}))
		contract.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("BackpressureContract"))
		contract.UID, contract.Generation, contract.CreationTimestamp = uuid.NewUUID(), 1, metav1.Now()
		r.put(b, []client.Object{contract})
		expect.NoError(b, r.admin.Get(b.Context(), client.ObjectKeyFromObject(contract), contract)) // with its defaults
	}
	return contract
}

// measureAdmission calls the validating webhook as the API server does for a new lane.
func (r *rig) measureAdmission(b *testing.B, contract *v1alpha1.BackpressureContract) {
	var webhooks registrationv1.ValidatingWebhookConfiguration
	expect.NoError(b, r.admin.Get(b.Context(), client.ObjectKey{Name: "lanekeeper"}, &webhooks))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(webhooks.Webhooks[0].ClientConfig.CABundle)
	caller := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "lanekeeper-webhook." + operatorNamespace + ".svc"}}}

	lane := newHistory(b, contract, "new").Lane
	lane.Spec.Scope, lane.Spec.Dependencies = []v1alpha1.Glob{"src/auth/*.js", "test/*.js"}, []v1alpha1.Package{"dayjs"}
	request := &admissionv1.AdmissionRequest{UID: "1", Operation: admissionv1.Create, Namespace: lane.Namespace}
	request.Object.Object, request.UserInfo.Username = lane, "author"
	body, err := json.Marshal(admissionv1.AdmissionReview{TypeMeta: metav1.TypeMeta{APIVersion: "admission.k8s.io/v1", Kind: "AdmissionReview"}, Request: request})
	expect.NoError(b, err)

	var admitted testenv.Times
	for range admissions {
		started := time.Now()
		answer, err := fetch(b.Context(), caller, http.MethodPost, "https://"+r.address(r.port)+"/lanes", body)
		admitted.Since(started)
		var review admissionv1.AdmissionReview
		if err != nil || json.Unmarshal(answer, &review) != nil || !review.Response.Allowed {
			b.Fatalf("%v %s", err, answer)
		}
	}
	admitted.Report(b, "")
}

func (r *rig) measureStored(b *testing.B, contract *v1alpha1.BackpressureContract, lanes int) {
	waiting := r.stock(b, r.open(b, contract), lanes-r.stocked-signOffs, signOffs)
	// A manager that started now would miss what the API server's own cache has yet to take in.
	last := waiting[signOffs-1]
	expect.NoError(b, wait.PollUntilContextTimeout(b.Context(), time.Second, 5*time.Minute, true, func(ctx context.Context) (bool, error) {
		cached := &client.GetOptions{Raw: &metav1.GetOptions{ResourceVersion: "0"}}
		evidence := last.Status.Requirements[slices.IndexFunc(last.Status.Requirements, func(r v1alpha1.Requirement) bool { return r.Evidence != "" })].Evidence
		return r.admin.Get(ctx, client.ObjectKey{Namespace: last.Namespace, Name: evidence}, &v1alpha1.Evidence{}, cached) == nil, nil
	}))
	pid := r.runManager(b)

	before := r.writes(b)
	time.Sleep(restWindow)
	b.ReportMetric(r.writes(b)-before, "writes-at-rest")

	watcher, err := client.NewWithWatch(r.env.Config, client.Options{Scheme: r.scheme, Mapper: r.mapper})
	expect.NoError(b, err)
	var times testenv.Times
	for _, lane := range waiting {
		signOffAndTime(b, watcher, lane, &times)
	}
	times.Report(b, "signoff-")

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	expect.NoError(b, err)
	b.ReportMetric(total(b, residentKB, status)*1024/1e6, "MB")
	b.ReportMetric(total(b, peakKB, status)*1024/1e6, "peak-MB")
}

// signOffAndTime times from sending a sign-off to hearing of the next phase. It returns once that phase has its pod.
func signOffAndTime(b *testing.B, reviewer client.WithWatch, lane *v1alpha1.AgentLane, times *testenv.Times) {
	ctx, cancel := context.WithTimeout(b.Context(), 2*time.Minute)
	defer cancel()
	changes, err := reviewer.Watch(ctx, &v1alpha1.AgentLaneList{}, client.InNamespace(lane.Namespace), client.MatchingFields{"metadata.name": lane.Name},
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	expect.NoError(b, err)
	defer changes.Stop()
	<-changes.ResultChan() // the lane as it is

	started := time.Now()
	expect.NoError(b, reviewer.Patch(ctx, lane, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q}}}`, signOff, lane.Status.Revision))))
	heard := sync.OnceFunc(func() { times.Since(started) })
	for change := range changes.ResultChan() {
		if now, ok := change.Object.(*v1alpha1.AgentLane); ok && now.Status.Phase == v1alpha1.PhasePublishing {
			if heard(); now.Status.Run != nil && now.Status.Run.PodUID != "" {
				return
			}
		}
	}
	b.Fatalf("lane %s did not start to publish", lane.Name)
}
