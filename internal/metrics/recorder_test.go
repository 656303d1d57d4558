package metrics

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

// replica is a Recorder whose clock and cluster the test sets.
type replica struct {
	*Recorder
	t       *testing.T
	clock   time.Time
	cluster Cluster
	err     error
}

func newReplica(t *testing.T, workspaces ...string) *replica {
	r := &replica{t: t, clock: now, cluster: Cluster{Leading: true}}
	r.Recorder = NewRecorder(func() time.Time { return r.clock }, func() (Cluster, error) { return r.cluster, r.err })
	for _, name := range workspaces {
		r.cluster.Contracts = append(r.cluster.Contracts, v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: name}})
	}
	return r
}

func (r *replica) add(workspace string, s status) {
	r.cluster.Lanes = append(r.cluster.Lanes, v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: workspace, CreationTimestamp: *ago(3)}, Status: s})
}

func (r *replica) scrape() string {
	r.t.Helper()
	registry, page := prometheus.NewPedanticRegistry(), httptest.NewRecorder()
	registry.MustRegister(r.Recorder)
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(page, httptest.NewRequestWithContext(r.t.Context(), http.MethodGet, "/", nil))
	if page.Code != http.StatusOK {
		r.t.Fatal(page.Body)
	}
	return page.Body.String()
}

func (r *replica) shows(lines ...string) {
	r.t.Helper()
	page := r.scrape()
	for _, line := range lines {
		if !strings.Contains(page, "\nlanekeeper_"+line+"\n") {
			r.t.Errorf("the scrape lacks %s", line)
		}
	}
}

func (r *replica) lacks(part string) {
	r.t.Helper()
	if strings.Contains(r.scrape(), part) {
		r.t.Errorf("the scrape has %s", part)
	}
}

func bypass(check string) Sample { return Sample{Metric: Bypasses, Name: check, Value: 1} }

func TestOnlyTheLeaderReportsLanes(t *testing.T) {
	r := newReplica(t, "shop", "idle")
	r.add("shop", status{})
	r.add("shop", holding(v1alpha1.SlotQueued, in(v1alpha1.PhasePending, 50), 40))
	r.add("shop", awaitingSignOff(in(v1alpha1.PhaseReviewing, 900), 800))
	r.add("shop", awaitingSignOff(in(v1alpha1.PhaseReviewing, 20), 10))
	r.Record("shop", OfAdmission([]string{"shop/frozen"})...)
	const denial = `denials_total{rule="shop/frozen",stage="admission",workspace="shop"} 1`
	r.shows(denial,
		`lanes{phase="Pending",workspace="shop"} 2`, `lanes{phase="Reviewing",workspace="shop"} 2`, `lanes{phase="Acting",workspace="idle"} 0`,
		`waiting_lanes{wait="queue",workspace="shop"} 1`, `waiting_lanes{wait="review",workspace="shop"} 2`,
		`longest_phase_seconds{phase="Reviewing",workspace="shop"} 900`, `longest_wait_seconds{wait="review",workspace="shop"} 800`)

	r.cluster.Leading = false
	r.shows(denial)
	r.lacks(" gauge\n")
}

func TestADeletedWorkspaceIsForgottenOnceItCouldBeScraped(t *testing.T) {
	for _, leading := range []bool{true, false} {
		r := newReplica(t, "stays", "goes")
		r.cluster.Leading = leading
		r.Record("stays", bypass("lint"))
		r.Record("goes", bypass("lint"), Sample{Metric: VerificationSeconds, Value: 3})
		const last = `bypasses_total{check="lint",workspace="goes"} 1`

		r.cluster.Contracts = r.cluster.Contracts[:1]
		r.shows(last)
		r.lacks(`lanekeeper_lanes{phase="Pending",workspace="goes"}`)

		r.clock, r.err = now.Add(linger), errors.New("the cache has not started")
		r.shows(last)
		r.lacks(" gauge\n")

		r.err = nil
		r.lacks("goes")
		r.shows(`bypasses_total{check="lint",workspace="stays"} 1`)
	}
}

func TestUnsealedLanesAreCountedFromZeroWithOrWithoutACluster(t *testing.T) {
	r := newReplica(t)
	r.shows("unsealed_lanes_total 0")
	r.RecordUnsealed()
	r.clock, r.err = now.Add(linger), errors.New("the cache has not started")
	r.shows("unsealed_lanes_total 1")
}

func TestWorkspacesBeyondTheBoundShareOneLabel(t *testing.T) {
	r := newReplica(t)
	for i := range MaxWorkspaces + 2 {
		name := fmt.Sprintf("w%03d", i)
		r.add(name, status{})
		r.Record(name, bypass("lint"))
	}
	r.shows(`bypasses_total{check="lint",workspace="w199"} 1`, `bypasses_total{check="lint",workspace="(other)"} 2`, `lanes{phase="Pending",workspace="(other)"} 2`)
	r.lacks("w200")

	r.clock, r.cluster.Lanes = now.Add(linger), r.cluster.Lanes[2:]
	r.shows(`lanes{phase="Pending",workspace="w201"} 1`)
	r.lacks(Other)
}

func TestAnyNameMakesALabel(t *testing.T) {
	r := newReplica(t, "shop")
	r.Record("shop", bypass("\xff\n\"x\""), bypass(strings.Repeat("é", 300)))
	r.lacks(strings.Repeat("é", maxNameSize/2+1))
}

// The reference states the bound.
func TestAWorkspaceHasABoundedNumberOfSeries(t *testing.T) {
	kinds := map[string][]string{
		"": {""}, "result": {"Passed", "Failed", "Error", "Bypassed"}, "stage": {stageAdmission, stageHook, stageTree},
		"wait": v1alpha1.Strings(waits), "kind": {"input", "cached", "output"},
		"outcome": {outcomeMerged, outcomeUnverified, outcomeClosed, outcomeAbandoned, outcomeNotOpened},
	}
	r := newReplica(t, "shop")
	for i := range 3 * MaxNames {
		name := fmt.Sprint("name", i)
		for metric, f := range counted {
			for _, kind := range kinds[f.kind] {
				r.Record("shop", Sample{metric, name, kind, 1})
			}
		}
	}
	r.Record("shop", Sample{PhaseSeconds, "", string(phaseOpen), 1})
	for _, phase := range view.Phases {
		r.Record("shop", Sample{map[bool]Metric{true: EndedLanes, false: PhaseSeconds}[phase.Final()], "", string(phase), 1})
	}
	r.shows(`bypasses_total{check="name63",workspace="shop"} 1`, `bypasses_total{check="(other)",workspace="shop"} 128`)

	claims := []string{
		fmt.Sprint("at most ", strings.Count(r.scrape(), `workspace="shop"`), " series"),
		fmt.Sprint("first ", MaxWorkspaces, " workspaces"), fmt.Sprint("first ", MaxNames, " checks"),
	}
	for _, claim := range claims {
		if !strings.Contains(manual.Block(t, "metric-limits"), claim) {
			t.Errorf("the reference does not say %q: correct hack/reference", claim)
		}
	}
}
