package steps

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// contextTask says what the lane's bundle is to be built from. It is nil for a lane that needs none.
func contextTask(l *state.Lane) *protocol.ContextTask {
	if l.Spec.Probe || l.Mode() == v1alpha1.ModeVerifyOnly && l.Terms.Contract.Spec.Committee == nil {
		return nil
	}
	task := l.Terms.Context(l.Spec)
	task.Definition = frozen.Digest[frozen.Context](task)
	return &task
}

// bundleStale reports whether the bundle is missing, or was built from something that has changed.
func bundleStale(l *state.Lane) bool {
	task := contextTask(l)
	return task != nil && task.Definition != l.Status.Context.Definition
}

// Bounds of the status' schema.
const maxNotes, maxRecalled = 16, 64

func keepBundle(l *state.Lane, report protocol.ContextReport) {
	c := &l.Status.Context
	c.Bundle, c.Definition, c.Notes = &report.Bundle, report.Definition, lines(report.Notes, maxNotes, 256)
	if l.Status.Attempts == 0 && l.Plans == 0 {
		c.Retrieved = nil // no agent has seen the bundle that this one replaces
	}
	keepRecall(c, protocol.Recall{Retrieved: report.Retrieved})
	l.Emit(false, "BundleBuilt", fmt.Sprintf("the context bundle is %s, with %s", report.Bundle.Digest, text.Count(len(report.Notes), "note")))
}

func keepRecall(c *v1alpha1.ContextStatus, recall protocol.Recall) {
	add := func(list, more []string, size int) []string {
		for _, id := range more {
			if len(id) <= size && len(list) < maxRecalled && !slices.Contains(list, id) {
				list = append(list, id)
			}
		}
		return list
	}
	c.Retrieved, c.Cited, c.Used = add(c.Retrieved, recall.Retrieved, 64), add(c.Cited, recall.Cited, 64), add(c.Used, recall.Used, 128)
}
