package laneview

import (
	"errors"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAnOfferHoldsOnlyForWhatWasSeen(t *testing.T) {
	seen, offer := laneclient.See(laneWith(awaiting())), view.Offer{Kind: decisions.SignOff, Role: "x"}
	if err := Holds(offer, seen, laneWith(awaiting())); err != nil {
		t.Error(err)
	}
	for want, edit := range map[string]func(*v1alpha1.AgentLane){
		"another of the same name":    func(l *v1alpha1.AgentLane) { l.UID = "two" },
		"revision a, and it is now":   func(l *v1alpha1.AgentLane) { l.Status.Revision = "b" },
		"which it has dropped":        func(l *v1alpha1.AgentLane) { l.Status.Revision = "" },
		"spec has changed":            func(l *v1alpha1.AgentLane) { l.Generation++ },
		"does not wait for that deci": func(l *v1alpha1.AgentLane) { l.Status.Phase = v1alpha1.PhaseActing },
	} {
		lane := laneWith(awaiting())
		edit(lane)
		if err := Holds(offer, seen, lane); !errors.Is(err, laneclient.ErrMovedOn) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMemoryIsWhatReachedTheAgent(t *testing.T) {
	heeded := protocol.Recollection{ID: "heeded", Text: "Check the host."}
	b := &agentcontext.Bundle{Memory: agentcontext.Memory{Recollections: []protocol.Recollection{{ID: "no-room"}, heeded}}}
	dimensions := Dimensions(b, v1alpha1.ContextStatus{Retrieved: []string{"heeded", "by-tool"}, Cited: []string{"heeded"}})
	expect.Equal(t, "memories", dimensions[4].Memories, []Memory{{heeded, true}, {protocol.Recollection{ID: "by-tool"}, false}})
}
