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
	// Merged is a change that was verified and merged. Requested and Approved are what people wrote on a pull request.
	Merged    Kind = "merged"
	Requested Kind = "requested"
	Approved  Kind = "approved"
)

// urgency orders records that match equally well: a mistake not to repeat comes first.
func (k Kind) urgency() int { return urgencies[k] }

var urgencies = map[Kind]int{Corrected: 1, Rejected: 2, Requested: 2}

// Record is one memory.
type Record struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Excerpt is of merged code. It is shown and not searched, since code shares common words with any brief.
	Excerpt string `json:"excerpt,omitempty"`
	Lane    string `json:"lane"`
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

// WithExcerpts is for a lane's pods alone. People may list memory who may not read a lane's code.
func WithExcerpts(records []Record) []Record {
	records = slices.Clone(records)
	for i, r := range records {
		if r.Excerpt != "" {
			records[i].Text += "\nExcerpt:\n" + r.Excerpt
		}
	}
	return records
}

func newestFirst(a, b *Record) int {
	return cmp.Or(b.Closed.Compare(a.Closed), cmp.Compare(a.ID, b.ID))
}
