package controllers

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var twoLanes = watchPlan{
	lanes: map[types.UID]watchedLane{"a": {name: "a", repository: "shop", number: 1}, "b": {name: "b", repository: "shop", number: 2}},
	list:  map[string]protocol.Watched{"shop": {Numbers: []int{1, 2}}},
}

// watchRig has the workspace demo, and another for which the gateway never answers.
type watchRig struct {
	*watches
	workqueue.TypedRateLimitingInterface[ctrl.Request]

	guard  sync.Mutex
	answer func() (protocol.WatchReport, error)
	sent   []protocol.WatchList
	woken  []string
}

func (r *watchRig) Add(req ctrl.Request) {
	r.guard.Lock()
	defer r.guard.Unlock()
	r.woken = append(r.woken, req.String())
}

func inWatchRig(t *testing.T, test func(*testing.T, *watchRig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &watchRig{answer: func() (protocol.WatchReport, error) { return protocol.WatchReport{}, nil }}
		r.watches = &watches{states: map[string]*watchState{}, call: func(ctx context.Context, workspace string, list protocol.WatchList) (protocol.WatchReport, error) {
			if workspace != "demo" {
				<-ctx.Done()
				return protocol.WatchReport{}, ctx.Err()
			}
			r.guard.Lock()
			defer r.guard.Unlock()
			r.sent = append(r.sent, list)
			return r.answer()
		}}
		expect.NoError(t, r.wakeLanes(t.Context(), r))
		r.set(t.Context(), "stuck", twoLanes, "pod", "")
		r.set(t.Context(), "demo", twoLanes, "pod", "")
		test(t, r)
	})
}

// after returns the hint of the lane a, and the lanes that were woken, once the gateway has answered like this for some time.
func (r *watchRig) after(period time.Duration, answer func() (protocol.WatchReport, error)) (gate.Hint, []string) {
	r.guard.Lock()
	r.answer, r.woken = answer, nil
	r.guard.Unlock()
	time.Sleep(period)
	synctest.Wait()
	return r.hint(&v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", UID: "a"}}), r.woken
}

func beating(glances protocol.Glances) func() (protocol.WatchReport, error) {
	return func() (protocol.WatchReport, error) {
		return protocol.WatchReport{Beat: time.Now().Unix(), Glances: glances}, nil
	}
}

func shopAt(mark, problem string) protocol.Glances {
	return protocol.Glances{"shop": {Pulls: map[int]protocol.Glance{1: {Mark: mark}, 2: {Mark: "same"}}, Problem: problem}}
}

func TestOnlyALaneWhoseHintChangesIsWoken(t *testing.T) {
	inWatchRig(t, func(t *testing.T, r *watchRig) {
		hint, woken := r.after(time.Minute, beating(nil))
		expect.Equal(t, "during a normal start", fmt.Sprint(hint, woken), fmt.Sprint(gate.Hint{}, []string{}))
		r.after(time.Minute, beating(shopAt("one", "")))
		hint, woken = r.after(2*time.Second, beating(shopAt("two", "")))
		expect.Equal(t, "the hint", hint, gate.Hint{Mark: "two"})
		expect.Equal(t, "the lanes", woken, []string{"demo/a"})

		r.set(t.Context(), "demo", twoLanes, "next pod", "")
		hint, woken = r.after(time.Minute, beating(nil))
		expect.Equal(t, "with a new watcher", fmt.Sprint(hint, woken), fmt.Sprint(gate.Hint{Mark: "two"}, []string{}))
		hint, _ = r.after(time.Minute, beating(protocol.Glances{"shop": {Problem: "the forge is down"}}))
		expect.Equal(t, "with no glance", hint, gate.Hint{Mark: "two", Problem: "the forge is down"})
	})
}

func TestAForgedHintIsSlowAndShort(t *testing.T) {
	inWatchRig(t, func(t *testing.T, r *watchRig) {
		hint, woken := r.after(time.Minute, func() (protocol.WatchReport, error) {
			glances := shopAt(time.Now().Format(time.TimeOnly)+strings.Repeat("x", 999), "a\x1b\n"+strings.Repeat("b", 999))
			glances["shop"].Pulls[2] = protocol.Glance{}
			return protocol.WatchReport{Glances: glances}, nil
		})
		if len(woken) < 5 || len(woken) > 13 || len(hint.Mark) > 64 || len(hint.Problem) > maxHintProblem || strings.ContainsAny(hint.Problem, "\x1b\n") {
			t.Errorf("%d wakings in a minute, and the hint %+v", len(woken), hint)
		}
	})
}

func TestHintsSayWhyNothingIsWatched(t *testing.T) {
	inWatchRig(t, func(t *testing.T, r *watchRig) {
		same := func() (protocol.WatchReport, error) {
			return protocol.WatchReport{Beat: 1, Glances: shopAt("one", "")}, nil
		}
		for _, step := range []struct {
			what, podProblem string
			period           time.Duration
			answer           func() (protocol.WatchReport, error)
			want             string
			replace          bool
		}{
			{"a short silence", "", 110 * time.Second, same, "", false},
			{"a long one", "", 20 * time.Second, same, silentWatcher, true},
			{"no gateway", "", 10 * time.Second, func() (protocol.WatchReport, error) { return protocol.WatchReport{}, errors.New("down") }, silentGateway, false},
			{"no room", "quota", time.Hour, same, "quota", false},
			{"room at last", "", time.Minute, same, "", false},
			{"a living watcher", "", time.Hour, beating(shopAt("one", "")), "", false},
		} {
			r.set(t.Context(), "demo", twoLanes, "pod", step.podProblem)
			hint, _ := r.after(step.period, step.answer)
			expect.Equal(t, step.what, hint, gate.Hint{Mark: "one", Problem: step.want})
			expect.Equal(t, step.what+" counts against the pod", r.silent("demo"), step.replace)
		}
	})
}

func TestAWatchEndsWithItsLastLane(t *testing.T) {
	inWatchRig(t, func(t *testing.T, r *watchRig) {
		r.after(time.Minute, beating(shopAt("one", "")))
		r.set(t.Context(), "demo", watchPlan{}, "", "")
		r.sent = nil
		hint, _ := r.after(time.Minute, beating(nil))
		expect.Equal(t, "the hint", hint, gate.Hint{})
		expect.Equal(t, "the last calls", r.sent, []protocol.WatchList{{}})
	})
}
