package queue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Day names the day that spend at some time counts against.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Grant returns how much, in millionths, a lane's next run may spend of the day's
// cap. What running agents were granted is set aside, so the cap holds however
// many run at once. lane must be up to date; its copy among peers is ignored.
func Grant(lane *v1alpha1.AgentLane, contract *v1alpha1.BackpressureContract, peers []v1alpha1.AgentLane, now time.Time) (int64, *Hold) {
	left := contract.Spec.Pace.DailyCost.Micros()
	for _, cost := range spentToday(contract, append(slices.Clip(peers), *lane), now) {
		left -= cost
	}
	if left <= 0 {
		return 0, &Hold{Reason: reason.DailyCostReached, Short: "tomorrow: pace.dailyCost is used up", Until: now.UTC().Truncate(24 * time.Hour).Add(24 * time.Hour),
			Message: fmt.Sprintf("the lanes of contract %s have spent today's %s: the lane goes on at midnight UTC, or when pace.dailyCost is raised", contract.Name, contract.Spec.Pace.DailyCost)}
	}
	for _, peer := range others(lane, contract, peers) {
		queue := peer.Status.Queue
		for _, run := range peer.Status.UnderWay() {
			left -= max(0, queue.Grant.Micros()-run.Activity.Usage.Cost.Micros())
		}
		if queue.Slot == v1alpha1.SlotAwaitingFunds && order(peer, lane) < 0 {
			left = 0
		}
	}
	if left <= 0 {
		return 0, &Hold{Reason: reason.DailyCostReserved, Short: "its turn at pace.dailyCost",
			Message: "the lane is queued: what is left of pace.dailyCost is set aside for earlier lanes; a lower budget.cost lets more run at once"}
	}
	return left, nil
}

// maxSpenders is the bound on a contract's status.spend.lanes.
const maxSpenders = 2000

// Record is the day's spend for a contract's status, where deleting a lane does not erase it.
func Record(contract *v1alpha1.BackpressureContract, peers []v1alpha1.AgentLane, now time.Time) v1alpha1.DailySpend {
	spent := spentToday(contract, peers, now)
	if contract.Spec.Pace.DailyCost == "" || len(spent) == 0 {
		return v1alpha1.DailySpend{}
	}
	record, total := v1alpha1.DailySpend{Day: Day(now)}, int64(0)
	for _, uid := range slices.SortedFunc(maps.Keys(spent), func(a, b types.UID) int { return cmp.Or(cmp.Compare(spent[b], spent[a]), cmp.Compare(a, b)) }) {
		if total += spent[uid]; len(record.Lanes) < maxSpenders {
			record.Lanes = append(record.Lanes, v1alpha1.LaneSpend{UID: uid, Cost: v1alpha1.AmountOf(spent[uid])})
		}
	}
	record.Cost = v1alpha1.AmountOf(total)
	return record
}

func spentToday(contract *v1alpha1.BackpressureContract, lanes []v1alpha1.AgentLane, now time.Time) map[types.UID]int64 {
	spent := map[types.UID]int64{}
	if record := contract.Status.Spend; record.Day == Day(now) {
		for _, lane := range record.Lanes {
			spent[lane.UID] = lane.Cost.Micros()
		}
	}
	for i := range lanes {
		if queue := lanes[i].Status.Queue; queue.Day == Day(now) && Under(&lanes[i], contract) {
			spent[lanes[i].UID] = max(spent[lanes[i].UID], queue.CostOnDay.Micros())
		}
	}
	return spent
}
