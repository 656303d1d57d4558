package queue

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const shop = "https://git.example.com/shop.git"

var noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)

type edit func(*v1alpha1.AgentLane)

// lane is created in the same second as all others. Its ticket gives the order.
func lane(name string, ticket int, edits ...edit) v1alpha1.AgentLane {
	l := v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), ResourceVersion: fmt.Sprint(ticket), CreationTimestamp: metav1.NewTime(noon)},
		Spec:       v1alpha1.LaneSpec{Brief: "Do it"},
	}
	for _, edit := range edits {
		edit(&l)
	}
	return l
}

func in(phase v1alpha1.Phase, slot v1alpha1.Slot) edit {
	return func(l *v1alpha1.AgentLane) {
		l.Status.Phase, l.Status.Repository, l.Status.Queue.Slot = phase, shop, slot
		if phase != v1alpha1.PhasePending {
			l.Status.BaseCommit = "base"
		}
	}
}

var (
	active    = in(v1alpha1.PhaseActing, v1alpha1.SlotActive)
	waiting   = in(v1alpha1.PhasePending, v1alpha1.SlotQueued)
	reviewing = in(v1alpha1.PhaseReviewing, "")
	blocked   = in(v1alpha1.PhaseBlocked, "")
	succeeded = in(v1alpha1.PhaseSucceeded, "")
	elsewhere = func(l *v1alpha1.AgentLane) { l.Status.Repository = "https://git.example.com/other.git" }
	scratch   = func(l *v1alpha1.AgentLane) { l.Spec.Mode = v1alpha1.ModeScratch }
)

func scope(globs ...v1alpha1.Glob) edit { return func(l *v1alpha1.AgentLane) { l.Spec.Scope = globs } }
func after(names ...string) edit        { return func(l *v1alpha1.AgentLane) { l.Spec.DependsOn = names } }
func pushed(commit string) edit         { return func(l *v1alpha1.AgentLane) { l.Status.Commit = commit } }

func contract(p v1alpha1.Pace) *v1alpha1.BackpressureContract {
	return &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{Repositories: []v1alpha1.Repository{{URL: shop}}, Pace: p}}
}

func reasonOf(h *Hold) string {
	if h == nil {
		return ""
	}
	return h.Reason
}

func TestAdmit(t *testing.T) {
	one, review, apart := v1alpha1.Pace{MaxActive: 1}, v1alpha1.Pace{MaxAwaitingReview: 1}, v1alpha1.Pace{Overlap: v1alpha1.OverlapQueue}
	for name, tc := range map[string]struct {
		pace  v1alpha1.Pace
		peers []v1alpha1.AgentLane
		want  string
	}{
		"a free slot":                     {one, []v1alpha1.AgentLane{lane("a", 1, reviewing), lane("b", 2, succeeded), lane("c", 3, blocked)}, ""},
		"a taken slot":                    {one, []v1alpha1.AgentLane{lane("a", 99, active)}, "Queued"},
		"another contract's lane":         {one, []v1alpha1.AgentLane{lane("a", 1, active, elsewhere)}, ""},
		"an earlier lane in the queue":    {one, []v1alpha1.AgentLane{lane("z", 9, waiting)}, "Queued"},
		"an earlier lane not yet seen":    {one, []v1alpha1.AgentLane{lane("z", 9)}, "Queued"},
		"a later lane in the queue":       {one, []v1alpha1.AgentLane{lane("a", 11, waiting)}, ""},
		"a lane that waits for another":   {one, []v1alpha1.AgentLane{lane("a", 1, after("me"))}, ""},
		"a lane in review":                {review, []v1alpha1.AgentLane{lane("a", 1, reviewing)}, "ReviewQueueFull"},
		"a lane on its way to review":     {review, []v1alpha1.AgentLane{lane("a", 1, active)}, "ReviewQueueFull"},
		"lanes that nobody need review":   {review, []v1alpha1.AgentLane{lane("a", 1, active, scratch), lane("b", 2, blocked)}, ""},
		"an overlapping scope":            {apart, []v1alpha1.AgentLane{lane("a", 1, reviewing, scope("src/**"))}, "ScopeOverlaps"},
		"no scope":                        {apart, []v1alpha1.AgentLane{lane("a", 1, blocked)}, "ScopeOverlaps"},
		"a separate scope":                {apart, []v1alpha1.AgentLane{lane("a", 1, active, scope("docs/**"))}, ""},
		"an overlap that has ended":       {apart, []v1alpha1.AgentLane{lane("a", 1, succeeded)}, ""},
		"an earlier claim that waits too": {apart, []v1alpha1.AgentLane{lane("a", 1, active, scope("docs/**")), lane("b", 2, waiting)}, "ScopeOverlaps"},
		"a held lane takes no slot": {v1alpha1.Pace{MaxActive: 2, Overlap: v1alpha1.OverlapQueue},
			[]v1alpha1.AgentLane{lane("a", 1, active, scope("docs/**")), lane("b", 2, waiting, scope("docs/**"))}, ""},
	} {
		me := lane("me", 10, scope("src/auth/**"))
		if got := reasonOf(Turn(&me, contract(tc.pace), append(tc.peers, me), noon)); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestABurstIsServedInOrderWhoeverAsksFirst(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 1))
		var lanes []v1alpha1.AgentLane
		for i := range 12 {
			lanes = append(lanes, lane(fmt.Sprint("lane-", random.Int()), 95+i))
		}
		for done := 0; done < len(lanes); {
			i := random.IntN(len(lanes))
			switch l := &lanes[i]; {
			case l.Status.Phase.Final():
			case l.Status.Queue.Slot == v1alpha1.SlotActive:
				succeeded(l)
				done++
			case Turn(l, contract(v1alpha1.Pace{MaxActive: 3}), lanes, noon) != nil:
				waiting(l)
			default:
				active(l)
				open := slices.DeleteFunc(slices.Clone(lanes), func(l v1alpha1.AgentLane) bool { return l.Status.Phase.Final() })
				if place := slices.IndexFunc(open, func(o v1alpha1.AgentLane) bool { return o.UID == l.UID }); place >= 3 {
					t.Fatalf("seed %d: a lane with %d ahead of it was admitted", seed, place)
				}
			}
		}
	}
}

func TestDependencies(t *testing.T) {
	for name, tc := range map[string]struct {
		peers   []v1alpha1.AgentLane
		commits []string
		want    string
	}{
		"both succeeded":      {[]v1alpha1.AgentLane{lane("a", 1, succeeded, pushed("2")), lane("b", 2, succeeded, pushed("1"))}, []string{"1", "2"}, ""},
		"only the order":      {[]v1alpha1.AgentLane{lane("a", 1, succeeded, pushed("2"), elsewhere), lane("b", 2, succeeded, scratch)}, nil, ""},
		"one under way":       {[]v1alpha1.AgentLane{lane("a", 1, succeeded, pushed("2")), lane("b", 2, blocked)}, nil, "AwaitingDependency"},
		"one missing":         {[]v1alpha1.AgentLane{lane("a", 1, succeeded)}, nil, "DependencyMissing"},
		"one cancelled":       {[]v1alpha1.AgentLane{lane("a", 1, active), lane("b", 2, in(v1alpha1.PhaseCancelled, ""))}, nil, "DependencyFailed"},
		"a cycle":             {[]v1alpha1.AgentLane{lane("a", 1, after("c")), lane("c", 2, after("me"))}, nil, "DependencyCycle"},
		"a cycle without me":  {[]v1alpha1.AgentLane{lane("a", 1, after("b")), lane("b", 2, after("a"))}, nil, "AwaitingDependency"},
		"a namesake's result": {[]v1alpha1.AgentLane{lane("a", 1, succeeded, after("me")), lane("b", 2, succeeded)}, nil, ""},
	} {
		me := lane("me", 10, waiting, after("a", "b"))
		commits, hold := Dependencies(&me, tc.peers)
		if reasonOf(hold) != tc.want || !slices.Equal(commits, tc.commits) {
			t.Errorf("%s: got %v and %+v, want %v and %q", name, commits, hold, tc.commits, tc.want)
		}
		if hold != nil && hold.Blocks != (strings.HasSuffix(tc.want, "Failed") || strings.HasSuffix(tc.want, "Cycle")) {
			t.Errorf("%s: Blocks is %v", name, hold.Blocks)
		}
	}
}

func TestGrant(t *testing.T) {
	spent := func(day string, cost v1alpha1.Amount) edit {
		return func(l *v1alpha1.AgentLane) { l.Status.Queue.Day, l.Status.Queue.CostOnDay = day, cost }
	}
	granted := func(l *v1alpha1.AgentLane) {
		l.Status.Run, l.Status.Queue.Grant = &v1alpha1.Run{Activity: v1alpha1.Activity{Usage: v1alpha1.Usage{Cost: "1.00"}}}, "4.00"
	}
	today := Day(noon)
	for name, tc := range map[string]struct {
		peers []v1alpha1.AgentLane
		left  v1alpha1.Amount
		want  string
	}{
		"only its own spend": {nil, "9.50", ""},
		"yesterday's":        {[]v1alpha1.AgentLane{lane("a", 1, succeeded, spent("2026-01-01", "10"))}, "9.50", ""},
		"a running agent":    {[]v1alpha1.AgentLane{lane("a", 1, active, spent(today, "1"), granted)}, "5.50", ""},
		"two reviewers": {[]v1alpha1.AgentLane{lane("a", 1, active, func(l *v1alpha1.AgentLane) {
			l.Status.Reviews, l.Status.Queue.Grant = make([]v1alpha1.Run, 2), "2.00"
		})}, "5.50", ""},
		"all spent":        {[]v1alpha1.AgentLane{lane("a", 1, succeeded, spent(today, "9.5"))}, "", "DailyCostReached"},
		"all set aside":    {[]v1alpha1.AgentLane{lane("a", 1, active, spent(today, "7"), granted)}, "", "DailyCostReserved"},
		"an earlier claim": {[]v1alpha1.AgentLane{lane("a", 1, in(v1alpha1.PhaseActing, v1alpha1.SlotAwaitingFunds))}, "", "DailyCostReserved"},
	} {
		me := lane("me", 10, active, spent(today, "0.5"))
		left, hold := Grant(&me, contract(v1alpha1.Pace{DailyCost: "10"}), tc.peers, noon)
		if v1alpha1.AmountOf(left) != tc.left || reasonOf(hold) != tc.want {
			t.Errorf("%s: got %d and %+v, want %s and %q", name, left, hold, tc.left, tc.want)
		}
	}

	t.Run("deleting a lane gives nothing back before midnight", func(t *testing.T) {
		c, me := contract(v1alpha1.Pace{DailyCost: "10"}), lane("me", 10)
		c.Status.Spend = Record(c, []v1alpha1.AgentLane{lane("a", 1, succeeded, spent(today, "10"))}, noon)
		if diff := cmp.Diff(c.Status.Spend, Record(c, nil, noon)); diff != "" {
			t.Error(diff)
		}
		_, hold := Grant(&me, c, nil, noon)
		if reasonOf(hold) != "DailyCostReached" || !hold.Until.Equal(noon.Add(12*time.Hour)) {
			t.Fatalf("got %+v", hold)
		}
		if left, hold := Grant(&me, c, nil, hold.Until); left != 10e6 || hold != nil {
			t.Errorf("after midnight: got %d and %+v", left, hold)
		}
	})
}
