// Package memory decides what a closed lane leaves for later ones, and finds it again.
package memory

import (
	"cmp"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Kind is what a record teaches.
type Kind string

// The kinds of record.
const (
	Accepted   Kind = "accepted"
	Rejected   Kind = "rejected"
	Corrected  Kind = "corrected"
	Vocabulary Kind = "vocabulary"
)

// urgency orders records that match equally well: a mistake not to repeat comes first.
func (k Kind) urgency() int { return slices.Index([]Kind{Corrected, Rejected}, k) + 1 }

// Record is one memory.
type Record struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	Lane string `json:"lane"`
	// Paths are files, directories or globs.
	Paths  []string  `json:"paths,omitempty"`
	Closed time.Time `json:"closed"`
}

// Recollections shows records as agents and people see them.
func Recollections(records []Record) []protocol.Recollection {
	shown := make([]protocol.Recollection, len(records))
	for i, r := range records {
		shown[i] = protocol.Recollection{
			ID: r.ID, Kind: string(r.Kind), Text: r.Text, Lane: r.Lane, Paths: r.Paths, Day: r.Closed.UTC().Format(time.DateOnly),
		}
	}
	return shown
}

func newestFirst(a, b *Record) int {
	return cmp.Or(b.Closed.Compare(a.Closed), cmp.Compare(a.ID, b.ID))
}
