package gate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
)

const (
	// maxContracts is the bound on status.contracts.
	maxContracts = 256
	// maxRoles is the bound on an Evidence's reviews, and keeps status.requirements within its own.
	maxRoles = 256
)

// bind puts the lane under the contracts in force now, or says why it cannot be.
func bind(l *state.Lane, in Input) *state.Wait {
	// If the spec changed before a base was pinned, it may name another repository or ref, and the ledger records no amendment.
	corrected := l.Status.BaseCommit == "" && l.Stored.Generation != l.Status.ObservedGeneration
	if corrected {
		l.Obstacle = nil
	}
	terms, err := contract.Resolve(l.Stored, in.Contracts)
	if errors.Is(err, contract.ErrUnknownAgent) {
		return unfit(reason.UnknownAgent, "a known agent", "%v", err)
	}
	if err != nil {
		return unfit(reason.NoContract, "exactly one contract", "%v", err)
	}
	if err := in.Pins.Govern(terms.Applied, in.Contracts); err != nil {
		return unfit(reason.PolicyNotSigned, "a signed policy", "%v", err)
	}
	if len(terms.Applied) > maxContracts {
		return unfit(reason.TooManyContracts, "fewer contracts", "%d contracts apply, and the limit is %d: merge their policies", len(terms.Applied), maxContracts)
	}
	if n := len(terms.Roles()); n > maxRoles {
		return unfit(reason.TooManyRoles, "fewer roles", "the contracts name %d roles, and the limit is %d: merge some of their require rules", n, maxRoles)
	}

	var applied []string
	for _, c := range terms.Applied {
		applied = append(applied, contract.Name(c))
	}
	for _, name := range l.Status.Contracts {
		if !corrected && !slices.Contains(applied, name) {
			return unfit(reason.ContractMissing, "contract "+name, "contract %s applied to this lane and no longer does: restore it, or cancel the lane and create a new one", name)
		}
	}
	if l.Terms = terms; l.Stored.DeletionTimestamp == nil {
		l.Status.Contracts, l.Status.Repository = applied, terms.Repository.URL
	}
	if wait := bindUntil(l); wait != nil {
		return wait
	}
	return unprovable(terms, l.Spec)
}

// unprovable finds terms under which no revision could ever pass.
func unprovable(terms contract.Terms, spec v1alpha1.LaneSpec) *state.Wait {
	name, checks := terms.Contract.Name, terms.Contract.Spec.Checks
	if _, known := terms.Scenario(spec.Scenario); !known {
		return unfit(reason.UnknownScenario, "a known scenario", "contract %s has no scenario %s: add it, or amend the lane", name, spec.Scenario)
	}
	for _, c := range terms.Applied {
		if faults := contract.ValidatePatterns(c.Spec); len(faults) > 0 {
			return unfit(reason.PolicyInvalid, "a valid contract", "the owner of contract %s must correct it: %v", contract.Name(c), faults[0])
		}
	}
	if len(checks) == 0 {
		return unfit(reason.NoChecks, "a check in the contract", "contract %s has no checks, and an empty set proves nothing: add one", name)
	}
	measures := func(c v1alpha1.Check) bool { return !c.External && terms.MeasuresCoverage(c) } // only our own pods read a report
	if len(terms.CoverageBounds()) > 0 && !slices.ContainsFunc(checks, measures) {
		return unfit(reason.CoverageNotMeasured, "a check that reports coverage", "policy requires testCoverageDelta, and no check of contract %s sets reports.coverage", name)
	}
	return nil
}

func unfit(why, short, format string, args ...any) *state.Wait {
	return &state.Wait{Reason: why, Short: short, Message: fmt.Sprintf(format, args...)}
}
