package laneview

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// Finding is a view.Finding whose diff is ready to be coloured.
type Finding struct {
	view.Finding
	Lines []DiffLine
}

// DiffLine has no Tone unless it was added or deleted.
type DiffLine struct {
	Tone view.Tone
	Text string
}

var lineTones = map[byte]view.Tone{'+': view.Good, '-': view.Bad}

// Findings lists what the current revision moved.
func Findings(status v1alpha1.LaneStatus, evidence []v1alpha1.Evidence) (findings []Finding) {
	for _, f := range view.MovedIn(status, evidence) {
		shown := Finding{Finding: f}
		for line := range strings.Lines(f.Diff) {
			shown.Lines = append(shown.Lines, DiffLine{lineTones[line[0]], line})
		}
		findings = append(findings, shown)
	}
	return findings
}
