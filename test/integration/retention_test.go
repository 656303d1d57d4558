package integration

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/retention"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// sweeper has the gateway's rights, and a clock that each pass moves on by its grace.
type sweeper struct {
	retention.Sweeper
	t   *testing.T
	now time.Time
}

func (o *operator) sweeper() *sweeper {
	cluster, err := o.clientFor(gatewayUser)
	expect.NoError(o.t, err)
	sealer := gateway.Gateway{Cluster: cluster, Blobs: o.blobs, Namespace: operatorNamespace}
	return &sweeper{t: o.t, now: time.Now(), Sweeper: retention.Sweeper{
		Cluster: cluster, Blobs: o.blobs, Namespace: operatorNamespace, Grace: time.Hour, Freshness: time.Minute,
		Seal: sealer.SealGone, Log: logr.Discard(),
	}}
}

func (s *sweeper) pass(times int) (err error) {
	for range times {
		s.now = s.now.Add(time.Hour)
		err = errors.Join(err, s.Sweep(s.t.Context(), s.now))
	}
	return err
}

func (s *sweeper) put(keys ...store.Key) {
	for _, key := range keys {
		expect.NoError(s.t, s.Blobs.Put(s.t.Context(), key, strings.NewReader("x"), digest.Of([]byte("x")), 1))
	}
}

func (s *sweeper) wantStored(want bool, keys ...store.Key) {
	s.t.Helper()
	for _, key := range keys {
		got, err := s.Blobs.Has(s.t.Context(), key)
		expect.NoError(s.t, err)
		expect.Equal(s.t, "whether the store has "+string(key), got, want)
	}
}

// unlisted is an API server that gives no lists.
type unlisted struct{ client.Reader }

func (unlisted) List(context.Context, client.ObjectList, ...client.ListOption) error {
	return errors.New("the API server is away")
}

func TestTheSweepTakesOnlyWhatItKnowsToBeUnused(t *testing.T) {
	w := newWorkspace(t)
	o := &operator{workspace: w}
	o.startGateway()
	s := o.sweeper()
	base := strings.Repeat("a", 40)
	lane := w.lane(w.author, v1alpha1.LaneStatus{Phase: v1alpha1.PhaseReviewing, BaseCommit: base})
	used := []store.Key{store.ArtifactKey(w.name, string(lane.UID), "1/log"), store.SnapshotKey(w.name, "shop", base), store.MemoryKey(w.name, "g").Join("records", "a.record")}
	unused := []store.Key{store.ArtifactKey(w.name, "gone", "1/log"), store.SnapshotKey(w.name, "shop", "old"), store.MemoryKey("gone", "g").Join("records", "a.record")}
	s.put(used...)

	t.Cleanup(func() { annotateSweep(w, "null") })
	var home corev1.Namespace
	expect.NoError(t, w.admin.Get(t.Context(), client.ObjectKey{Name: operatorNamespace}, &home))
	cluster, damaged := s.Cluster, store.RecordsKey(w.name, "tenant", "lane").Join("id")

	for _, c := range []struct {
		why         string
		begin, stop func()
	}{
		{"the API server is away", func() { s.Cluster = unlisted{cluster} }, func() { s.Cluster = cluster }},
		{`sweep="paused"`, func() { annotateSweep(w, `"paused"`) }, func() { annotateSweep(w, "null") }},
		{"another installation", func() { s.put(store.InstallationsKey.Join("other")) }, func() { annotateSweep(w, `"`+string(home.UID)+`"`) }},
		{"reading the stored record", func() { s.put(damaged) }, func() { expect.NoError(t, s.Blobs.Delete(t.Context(), damaged)) }},
	} {
		s.put(unused...)
		c.begin()
		expect.Error(t, s.pass(3), c.why)
		s.wantStored(true, unused[:2]...)
		c.stop()
		expect.NoError(t, s.pass(1))
		s.wantStored(true, unused[:2]...)
		expect.NoError(t, s.Sweep(t.Context(), s.now.Add(time.Hour-time.Second)))
		s.wantStored(true, unused[:2]...)
		expect.NoError(t, s.pass(1))
		s.wantStored(false, unused...)
		expect.NoError(t, s.pass(1))
		s.wantStored(true, used...)
	}

	// A rebase may find the old snapshot, and build on it.
	s.put(unused[1])
	status := lane.Status
	status.Run = &v1alpha1.Run{Sequence: 2, Step: v1alpha1.StepPrepare, Pod: "prepare", StartTime: metav1.Now()}
	w.setStatus(lane, status)
	expect.NoError(t, s.pass(3))
	s.wantStored(true, unused[1])
}

// afterList does something when the API server has answered a list, and before the sweep hears it.
type afterList struct {
	client.Reader
	do func()
}

func (r afterList) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	defer r.do()
	return r.Reader.List(ctx, list, opts...)
}

func TestTheSweepLooksAgainBeforeItDeletes(t *testing.T) {
	w := newWorkspace(t)
	o := &operator{workspace: w}
	o.startGateway()
	base := strings.Repeat("a", 40)
	snapshot := store.SnapshotKey(w.name, "shop", base)
	// due returns a sweeper whose next pass would delete the snapshot, and which does something after that pass's nth list.
	due := func(nth int, do func()) *sweeper {
		s := o.sweeper()
		s.put(snapshot)
		expect.NoError(t, s.pass(1))
		s.Cluster = afterList{s.Cluster, func() {
			if nth--; nth == 0 {
				do()
			}
		}}
		return s
	}

	s := due(1, func() { annotateSweep(w, `"paused"`) })
	t.Cleanup(func() { annotateSweep(w, "null") })
	expect.Error(t, s.pass(1), "to sweep again, remove it")
	s.wantStored(true, snapshot)
	annotateSweep(w, "null")

	s = due(3, func() { time.Sleep(20 * time.Millisecond) })
	s.Freshness = 10 * time.Millisecond
	expect.Error(t, s.pass(1), "snapshots stay")
	s.wantStored(true, snapshot)

	s = due(3, func() {})
	expect.NoError(t, s.pass(1))
	s.wantStored(false, snapshot)

	s = due(2, func() { w.lane(w.author, v1alpha1.LaneStatus{Phase: v1alpha1.PhaseActing, BaseCommit: base}) })
	expect.NoError(t, s.pass(1))
	s.wantStored(true, snapshot)
}

func annotateSweep(w *workspace, value string) {
	expect.NoError(w.t, w.admin.Patch(context.Background(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: operatorNamespace}},
		client.RawPatch("application/merge-patch+json", []byte(`{"metadata": {"annotations": {"`+retention.AnnotationSweep+`": `+value+`}}}`))))
}

func TestSweepsSealALaneThatWentWithoutARecordAndLaterExpireIt(t *testing.T) {
	o := newWorkspace(t).operate(time.Millisecond)
	lane := o.running()
	o.awaitCopies(lane, 1)
	one, other := o.sweeper(), o.sweeper()
	journal := store.ArtifactKey(o.name, string(lane.UID), "1/journal-0")
	one.put(journal)
	o.down.Store(true)
	expect.NoError(t, o.author.Delete(t.Context(), lane))
	o.until(lane, "the lane to go", o.gone(lane))
	expect.Equal(t, "records", len(o.records(lane)), 0)

	both := func(times int) {
		for range times {
			expect.NoError(t, errors.Join(one.pass(1), other.pass(1)))
		}
	}
	both(2)
	expect.Equal(t, "the Evidence in the record", len(o.onlyRecord(lane).Evidence), 1)
	one.wantStored(true, journal)
	both(2)
	one.wantStored(false, journal)
	o.onlyRecord(lane)

	one.Keep.Records, other.Keep.Records = time.Hour, time.Hour
	both(4)
	left, err := o.blobs.Entries(t.Context(), o.name)
	expect.NoError(t, err)
	if len(left) != 1 || left[0].Key.Dir() != store.TenantsKey(o.name) {
		t.Errorf("the store still has %v", left)
	}
}

func TestLanesExpireUnlessTheyAreNeeded(t *testing.T) {
	o := newWorkspace(t).operate(time.Hour, func(o *controllers.Options) { o.LaneRetention = time.Millisecond })
	create := func(name string, labels map[string]string, dependsOn ...string) *v1alpha1.AgentLane {
		lane := newLane(o.name)
		lane.Name, lane.Labels, lane.Spec.DependsOn = name, labels, dependsOn
		expect.NoError(t, o.author.Create(t.Context(), lane))
		return lane
	}
	cancel := func(lane *v1alpha1.AgentLane) {
		expect.NoError(t, o.annotate(o.author, lane, v1alpha1.AnnotationCancel, "enough"))
	}
	waiting, needed := create("waiting", nil, "needed"), create("needed", nil)
	applied, plain := create("applied", map[string]string{"kustomize.toolkit.fluxcd.io/name": "lanes"}), create("plain", nil)
	for _, lane := range []*v1alpha1.AgentLane{needed, applied} {
		cancel(lane)
		o.until(lane, "the record", func() bool { return lane.Status.Record.Digest != "" && len(lane.Finalizers) == 0 })
	}
	cancel(plain)
	o.until(plain, "the lane to expire", o.gone(plain))
	o.onlyRecord(plain)
	expect.Equal(t, "gone", []bool{o.gone(waiting)(), o.gone(needed)(), o.gone(applied)()}, []bool{false, false, false})

	cancel(waiting)
	o.until(needed, "the dependency to expire", o.gone(needed))
}
