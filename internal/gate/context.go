package gate

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// contextTask says what the lane's bundle is to be built from. It is nil for a lane that needs none.
func (d *decider) contextTask() *protocol.ContextTask {
	if d.Lane.Spec.Probe || d.mode() == v1alpha1.ModeVerifyOnly && d.terms.Contract.Spec.Committee == nil {
		return nil
	}
	task := d.terms.Context(d.Lane.Spec)
	task.Definition = digest.JSON(task)
	return &task
}

// bundleStale reports whether the bundle is missing, or was built from something that has changed.
func (d *decider) bundleStale() bool {
	task := d.contextTask()
	return task != nil && task.Definition != string(d.status.Context.Definition)
}

// Bounds of the status' schema.
const maxNotes, maxRecalled = 16, 64

func (d *decider) keepBundle(report protocol.ContextReport) {
	c := &d.status.Context
	c.Bundle, c.Definition, c.Notes = artifact(&report.Bundle), v1alpha1.Digest(report.Definition), nil
	for _, note := range report.Notes[:min(len(report.Notes), maxNotes)] {
		c.Notes = append(c.Notes, text.Line(note, 256))
	}
	if d.status.Attempts == 0 && d.books.Plans == 0 {
		c.Retrieved = nil // no agent has seen the bundle that this one replaces
	}
	d.keepRecall(protocol.Recall{Retrieved: report.Retrieved})
	d.emit(false, "BundleBuilt", fmt.Sprintf("the context bundle is %s, with %s", report.Bundle.Digest, text.Count(len(report.Notes), "note")))
}

func (d *decider) keepRecall(recall protocol.Recall) {
	add := func(list, more []string, size int) []string {
		for _, id := range more {
			if len(id) <= size && len(list) < maxRecalled && !slices.Contains(list, id) {
				list = append(list, id)
			}
		}
		return list
	}
	c := &d.status.Context
	c.Retrieved, c.Cited, c.Used = add(c.Retrieved, recall.Retrieved, 64), add(c.Cited, recall.Cited, 64), add(c.Used, recall.Used, 128)
}
