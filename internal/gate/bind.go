package gate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
)

const (
	// maxContracts is the bound on status.contracts.
	maxContracts = 256
	// maxRoles is the bound on an Evidence's reviews, and keeps status.requirements within its own.
	maxRoles = 256
)

// bind puts the lane under the contracts in force now, or says why it cannot be.
func (d *decider) bind() *wait {
	terms, err := contract.Resolve(d.Lane, d.Contracts)
	if errors.Is(err, contract.ErrUnknownAgent) {
		return &wait{"UnknownAgent", "a known agent", err.Error()}
	}
	if err != nil {
		return &wait{"NoContract", "exactly one contract", err.Error()}
	}
	if err := d.Pins.Govern(terms.Applied, d.Contracts); err != nil {
		return &wait{"PolicyNotSigned", "a signed policy", err.Error()}
	}
	if len(terms.Applied) > maxContracts {
		return &wait{"TooManyContracts", "fewer contracts",
			fmt.Sprintf("%d contracts apply, and the limit is %d: merge their policies", len(terms.Applied), maxContracts)}
	}

	if n := len(terms.Roles()); n > maxRoles {
		return &wait{"TooManyRoles", "fewer roles",
			fmt.Sprintf("the contracts name %d roles, and the limit is %d: merge some of their require rules", n, maxRoles)}
	}

	var applied []string
	for _, c := range terms.Applied {
		applied = append(applied, contract.Name(c))
	}
	for _, name := range d.status.Contracts {
		if !d.corrected() && !slices.Contains(applied, name) {
			return &wait{"ContractMissing", "contract " + name,
				fmt.Sprintf("contract %s applied to this lane and no longer does: restore it, or cancel the lane and create a new one", name)}
		}
	}
	d.terms, d.status.Contracts, d.status.Repository = terms, applied, terms.Repository.URL
	if _, known := terms.Scenario(d.Lane.Spec.Scenario); !known {
		return &wait{"UnknownScenario", "a known scenario",
			fmt.Sprintf("contract %s has no scenario %s: add it, or amend the lane", terms.Contract.Name, d.Lane.Spec.Scenario)}
	}
	for _, c := range terms.Applied {
		if faults := contract.ValidatePatterns(c.Spec); len(faults) > 0 {
			return &wait{"PolicyInvalid", "a valid contract", fmt.Sprintf("the owner of contract %s must correct it: %v", contract.Name(c), faults[0])}
		}
	}
	return unprovable(terms)
}

// corrected reports whether the spec changed before a base was pinned. It may
// then name another repository or ref, and the ledger records no amendment.
func (d *decider) corrected() bool {
	return d.status.BaseCommit == "" && d.Lane.Generation != d.status.ObservedGeneration
}

// unprovable finds terms under which no revision could ever pass.
func unprovable(terms contract.Terms) *wait {
	if len(terms.Contract.Spec.Checks) == 0 {
		return &wait{"NoChecks", "a check in the contract",
			fmt.Sprintf("contract %s has no checks, and an empty set proves nothing: add one", terms.Contract.Name)}
	}
	measures := func(c v1alpha1.Check) bool { return !c.External && terms.MeasuresCoverage(c) } // only our own pods read a report
	if len(terms.CoverageBounds()) > 0 && !slices.ContainsFunc(terms.Contract.Spec.Checks, measures) {
		return &wait{"CoverageNotMeasured", "a check that reports coverage",
			fmt.Sprintf("policy requires testCoverageDelta, and no check of contract %s sets reports.coverage", terms.Contract.Name)}
	}
	return nil
}
