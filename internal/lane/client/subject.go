package client

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Subject is the first line of the brief, or else what the lane verifies.
func Subject(spec v1alpha1.LaneSpec) string {
	subject := text.FirstLine(spec.Brief)
	if subject == "" && spec.Head != "" {
		return "Verify " + spec.Head
	}
	return subject
}
