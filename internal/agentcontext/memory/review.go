package memory

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/bm25"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

const (
	// maxPart leaves room for the task in what a prompt shows of one memory.
	maxPart = 1600
	// maxParts bounds the records of one review, so that a pasted log does not fill the workspace.
	maxParts = 16
	// minApproval is how many words an approval's note needs to be more than thanks.
	minApproval = 4
)

// lesson is the kind of record that an entry of the ledger makes, or empty.
func lesson(ledger decisions.Ledger, i int) Kind {
	switch e := ledger.Entries[i]; {
	case e.Kind == decisions.Reject:
		return Rejected
	case e.Kind == decisions.Request:
		return Requested
	case e.Kind == decisions.Retry:
		return Corrected
	case e.Kind == decisions.SignOff && e.Forge != nil && !ledger.Withdrawn(i) && bm25.Words(e.Note) >= minApproval:
		return Approved
	}
	return ""
}

// repeats reports whether an earlier entry came from the same review, as one does for each role of its author.
func repeats(ledger decisions.Ledger, i int) bool {
	e := ledger.Entries[i]
	for j, earlier := range ledger.Entries[:i] {
		if e.Forge != nil && earlier.Forge != nil && earlier.Forge.ID == e.Forge.ID && earlier.Kind == e.Kind && !ledger.Withdrawn(j) {
			return true
		}
	}
	return false
}

// split cuts a review into parts that a prompt can show whole, between its comments on lines where it can.
func split(review string) (parts []string) {
	for review != "" && len(parts) < maxParts {
		end, mark := len(review), ""
		if end > maxPart {
			for end, mark = maxPart, " …"; !utf8.RuneStart(review[end]); {
				end--
			}
			for _, gap := range []string{"\n\nOn ", "\n\n", "\n", " "} {
				if i := strings.LastIndex(review[:end], gap); i > maxPart/4 {
					end = i
					break
				}
			}
		}
		part := review[:end] + mark
		if len(parts) > 0 {
			part = "… " + part
		}
		parts, review = append(parts, part), strings.TrimSpace(review[end:])
	}
	return parts
}

// named returns those of the paths that a text names, or else all of them.
func named(paths []string, in string) []string {
	some := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !strings.Contains(in, p) })
	if len(some) == 0 {
		return paths
	}
	return some
}

// words is all that an entry's author wrote.
func (s Sources) words(e decisions.Entry) string {
	if e.Forge == nil || e.Forge.Text == nil {
		return e.Note
	}
	return cmp.Or(s.Reviews[*e.Forge.Text], e.Note)
}
