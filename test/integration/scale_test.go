package integration

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// A request that lists lanes or Evidence, or names another lane, would cost more as the workspace fills.
func TestASignOffCostsTheSameAmongManyLanes(t *testing.T) {
	w := newWorkspace(t)
	contract := w.shop()
	expect.NoError(t, w.owner.Get(t.Context(), client.ObjectKeyFromObject(contract), contract))
	contract.Spec = sixChecks(w.name).Spec
	expect.NoError(t, w.owner.Update(t.Context(), contract))
	lane := w.stock(t, contract, 10, 10)[0]
	o := w.operate(0)

	expect.NoError(t, w.annotate(w.security, lane, signOff, lane.Status.Revision))
	o.until(lane, "the pod that publishes", func() bool { return lane.Status.Run != nil && lane.Status.Run.PodUID != "" })

	var evidenceReads int
	for _, request := range o.requests.all() {
		method, path, _ := strings.Cut(request, " ")
		_, resource, _ := strings.Cut(path, "/namespaces/"+w.name+"/")
		kind, name, _ := strings.Cut(resource, "/")
		own := strings.HasPrefix(name+"/", lane.Name+"/") || strings.HasPrefix(name, lane.Name+"-")
		switch {
		case kind != "agentlanes" && kind != "evidence":
		case own && kind == "evidence":
			evidenceReads++
		case own, method == http.MethodPost:
		default:
			t.Errorf("the other lanes are at rest, yet the controllers asked: %s", request)
		}
	}
	if evidenceReads < evidencePerLane-1 {
		t.Errorf("the decision rests on %d fresh reads of Evidence, want at least %d", evidenceReads, evidencePerLane-1)
	}
}

func TestARuleBindsAfterThePolicyWasCompiled(t *testing.T) {
	w := newWorkspace(t)
	create := func() error {
		lane := newLane(w.name)
		lane.Spec.Scope = []v1alpha1.Glob{"src/payments/**"}
		return w.author.Create(t.Context(), lane)
	}
	expect.NoError(t, create())
	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {policy: {forbid: [{name: audited, paths: ["src/payments/**"]}]}}`))
	expect.Error(t, create(), "shop/audited")
}

// requestLog holds the method and path of each request but those that fill a cache.
type requestLog struct {
	mutex    sync.Mutex
	requests []string
}

func (l *requestLog) watch(config *rest.Config) *rest.Config {
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return loggedTransport{l, next} })
	return config
}

func (l *requestLog) all() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.requests)
}

type loggedTransport struct {
	*requestLog
	next http.RoundTripper
}

func (l loggedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if query := r.URL.Query(); !query.Has("watch") && !query.Has("limit") && !query.Has("resourceVersion") {
		l.mutex.Lock()
		l.requests = append(l.requests, r.Method+" "+r.URL.Path)
		l.mutex.Unlock()
	}
	return l.next.RoundTrip(r)
}
