package integration

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// watcher waits for a watcher other than the given one, and for the gateway to know it.
func (o *operator) watcher(not types.UID) *corev1.Pod {
	o.t.Helper()
	pod := &corev1.Pod{}
	expect.NoError(o.t, eventually(func() error {
		*pod = corev1.Pod{}
		if err := o.admin.Get(o.t.Context(), client.ObjectKey{Namespace: o.name, Name: protocol.WatcherPod}, pod); err != nil || pod.UID == not {
			return fmt.Errorf("there is no new watcher: %w", err)
		}
		list, _ := o.blobs.Read(o.t.Context(), store.WatchKey(o.name, protocol.CallList))
		return expect.Mismatch(fmt.Errorf("the list %s", list), string(pod.UID), `"numbers":[7]`)
	}))
	return pod
}

func (o *operator) awaitNoWatch() {
	o.t.Helper()
	expect.Within(o.t, time.Minute, "the watcher and its list go", func() bool {
		err := o.admin.Get(o.t.Context(), client.ObjectKey{Namespace: o.name, Name: protocol.WatcherPod}, &corev1.Pod{})
		return err != nil && client.IgnoreNotFound(err) == nil && !expect.Must(o.blobs.Has(o.t.Context(), store.WatchKey(o.name, protocol.CallList)))
	})
}

func TestAWatcherIsThereWhileALaneFollows(t *testing.T) {
	w := newWorkspace(t)
	useSecret := func(name string) {
		expect.NoError(t, w.patch(w.owner, w.shop(), fmt.Sprintf(`spec: {repositories: [{url: %q, credentials: {name: %s}, forge: {type: Gitea, until: Merged}}]}`, shopURL, name)))
	}
	useSecret("first")
	status := in(v1alpha1.PhaseReviewing)
	status.Until, status.PullRequest = v1alpha1.UntilMerged, &v1alpha1.PullRequest{URL: "https://git.example.com/acme/shop/pulls/7", Number: 7}
	lane := w.lane(w.author, status)
	o := w.operate(0)

	first := o.watcher("")
	expect.Equal(t, "its owner", metav1.GetControllerOf(first).Kind, "ClusterRole")
	expect.NoError(t, w.admin.Delete(t.Context(), first))
	second := o.watcher(first.UID)
	useSecret("rotated")
	expect.Contains(t, fmt.Sprint(o.watcher(second.UID).Spec.Volumes), "rotated/password")

	expect.NoError(t, w.admin.Delete(t.Context(), lane))
	o.awaitNoWatch()
}

func TestAWatcherThatNoLaneNeedsIsDeletedAfterARestart(t *testing.T) {
	w := newWorkspace(t)
	left := expect.Must(pods.Watcher(w.name, nil, v1alpha1.Sandbox{}, pods.Installation{RunnerImage: "runner"}))
	left.Spec.ServiceAccountName = "earlier" // operate makes the default one
	expect.NoError(t, w.admin.Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "earlier"}}))
	expect.NoError(t, w.admin.Create(t.Context(), left))
	w.operate(0).awaitNoWatch()
}
