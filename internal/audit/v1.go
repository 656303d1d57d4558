package audit

import (
	"cmp"
	"encoding/json"
	"slices"
)

// predicateV1 is the type of records that state no outcome.
const predicateV1 = "https://lanekeeper.dev/audit/v1"

// recordV1 is what decides such a record. It describes stored bytes, so no name in it may change.
type recordV1 struct {
	Ledger struct{ Entries []struct{} }
	Lane   struct {
		Spec   struct{ Mode, Brief, Ref string }
		Status struct {
			Phase        string
			Conditions   []conditionV1
			Requirements []requirement
			CommitStatus *commitStatus
			Bookkeeping  struct{ Sequence, Decisions, VerifyAfter int32 }
		}
	}
}

type conditionV1 struct{ Type, Status string }

// completeV1 gives a record of version 1 its outcome, and the counts that its ID is made of.
func (r *Record) completeV1(payload []byte) error {
	var old struct{ Predicate recordV1 }
	if err := json.Unmarshal(payload, &old); err != nil {
		return err
	}
	spec, status := old.Predicate.Lane.Spec, old.Predicate.Lane.Status
	books, mode := status.Bookkeeping, "Change"
	if spec.Brief == "" {
		mode = "VerifyOnly"
	}
	r.Lane.Status.Sequence, r.Lane.Status.ObservedDecisions = books.Sequence, books.Decisions
	r.Outcome = facts{
		phase: status.Phase, mode: cmp.Or(spec.Mode, mode), ref: spec.Ref, requirements: status.Requirements, commitStatus: status.CommitStatus,
		failedAgain: books.VerifyAfter > 0 && slices.Contains(status.Conditions, conditionV1{"Verified", "False"}),
		owesVerification: len(old.Predicate.Ledger.Entries) > int(books.Decisions) ||
			slices.ContainsFunc(status.Requirements, func(q requirement) bool { return q.Name == "policy" && q.Sequence <= books.VerifyAfter }),
	}.outcome(r)
	return nil
}
