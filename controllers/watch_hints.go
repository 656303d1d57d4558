package controllers

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// hintGap is the least time between two changes of a lane's hint, each of which may cost a pod.
	hintGap = 5 * time.Second
	// watchSilence is how long a watcher may go unheard before lanes are told.
	watchSilence   = 2 * time.Minute
	maxHintProblem = 400

	silentWatcher = "the pod " + protocol.WatcherPod + " has been silent for two minutes: its log and its Events say why"
	silentGateway = "the gateway has passed on nothing from the watcher for two minutes: its log and the manager's say why"
)

// watchState is all that is known of one workspace's watch. It does no I/O.
type watchState struct {
	plan watchPlan
	pod  types.UID
	// podProblem says why there is no pod at work.
	podProblem string

	// beat is the watcher's last. It came at the time heard, which is by this process's clock.
	beat  int64
	heard time.Time
	// cutOff is set while the gateway fails.
	cutOff bool
	hints  map[types.UID]laneHint
}

type laneHint struct {
	// shown is what the lane sees, since the time changed. It becomes latest once hintGap has passed.
	shown, latest gate.Hint
	changed       time.Time
}

func (s *watchState) list() protocol.WatchList {
	return protocol.WatchList{Pod: string(s.pod), Repositories: s.plan.list}
}

// silent reports whether the watcher, and not the gateway, has stopped speaking.
func (s *watchState) silent(now time.Time) bool {
	return !s.cutOff && now.Sub(s.heard) >= watchSilence
}

// absorb takes in a report, which may be empty, and returns the names of the lanes whose hint has changed.
// What a report leaves out stays as it was, so a new watcher changes no mark.
func (s *watchState) absorb(report protocol.WatchReport, now time.Time) (woken []string) {
	if report.Beat != 0 && report.Beat != s.beat {
		s.beat, s.heard = report.Beat, now
	}
	if s.podProblem != "" {
		s.heard = now // a pod that can start at last gets the time of a normal start
	}
	silence := ""
	if s.silent(now) {
		silence = silentWatcher
	} else if now.Sub(s.heard) >= watchSilence {
		silence = silentGateway
	}
	glances, hints := report.Glances.Within(s.list()), map[types.UID]laneHint{}
	for uid, lane := range s.plan.lanes {
		h := s.hints[uid]
		if repo, ok := glances[lane.repository]; ok {
			h.latest.Problem = repo.Problem
			if pull := repo.Pulls[lane.number]; pull.Mark != "" {
				h.latest.Mark, h.latest.Ended = pull.Mark, pull.Ended
			}
		}
		due := h.latest
		due.Problem = cmp.Or(lane.problem, s.podProblem, silence, due.Problem)
		if due != h.shown && now.Sub(h.changed) >= hintGap {
			h.shown, h.changed, woken = due, now, append(woken, lane.name)
		}
		hints[uid] = h
	}
	s.hints = hints
	return woken
}
