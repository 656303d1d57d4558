package invariants

import "fmt"

// Invariant is something that no fault may break.
type Invariant string

// The invariants.
const (
	NeedsEvidence Invariant = "no advance without evidence"
	RunsOnce      Invariant = "no attempt run or paid for twice"
	PublishesOnce Invariant = "no second branch or pull request"
	KeepsDecision Invariant = "no lost decision"
	NeverStuck    Invariant = "no lane stuck"
	LeaksNothing  Invariant = "no pod or blob leaked"
)

// Violation is one breach.
type Violation struct {
	Invariant Invariant
	Detail    string
}

type report func(format string, args ...any)

// Check returns every breach in the record.
func Check(r Record) (violations []Violation) {
	for _, c := range []struct {
		invariant Invariant
		check     func(Record, report)
	}{
		{NeedsEvidence, advances}, {RunsOnce, attempts}, {PublishesOnce, publications},
		{KeepsDecision, decisions}, {NeverStuck, rest}, {LeaksNothing, leaks},
	} {
		c.check(r, func(format string, args ...any) {
			violations = append(violations, Violation{c.invariant, fmt.Sprintf(format, args...)})
		})
	}
	return violations
}
