package gate

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// assessCoverage compares the coverage in the checks' Evidence with that of the
// base. It needs no pod of its own, so it issues its Evidence as soon as both are known.
func (d *decider) assessCoverage(assessed []v1alpha1.Requirement, commands []protocol.Check) v1alpha1.Requirement {
	bounds := d.terms.CoverageBounds()
	r := v1alpha1.Requirement{
		Name: protocol.CoverageCheck, Type: v1alpha1.EvidenceCoverage, State: v1alpha1.StatePending,
		Why: "policy requires testCoverageDelta " + strings.Join(slices.Compact(slices.Sorted(slices.Values(bounds))), " and "),
	}
	var (
		base, change v1alpha1.Coverage
		sources      []string
		fault        string
		unmeasured   bool
	)
	for _, check := range commands {
		source := assessed[slices.IndexFunc(assessed, func(a v1alpha1.Requirement) bool { return a.Name == check.Name })]
		if check.Coverage == "" || !applies(source) {
			continue
		}
		if source.State != v1alpha1.StatePassed {
			return r
		}
		sources, r.Sequence = append(sources, source.Evidence), max(r.Sequence, source.Sequence)
		measured := d.evidence[source.Evidence].Spec.Coverage
		if measured == nil {
			fault = fmt.Sprintf("check %s left no readable report at %s, and a missing report is not zero; its log says why", check.Name, check.Coverage)
			continue
		}
		onBase, known := d.baseline(check)
		if known && onBase.Coverage == nil && d.fixes(check.Name) {
			unmeasured = true
			continue
		}
		if !known || onBase.Coverage == nil {
			return r
		}
		base, change = sum(base, *onBase.Coverage), sum(change, *measured)
	}
	if len(sources) == 0 {
		r.State, r.Why = v1alpha1.StateSkipped, "the checks that report coverage are skipped"
		return r
	}
	if unmeasured && fault == "" {
		r.State, r.Why = v1alpha1.StateSkipped, noBaseCoverage
		return r
	}

	definition := digest.JSON(bounds)
	spec := v1alpha1.EvidenceSpec{
		Revision: d.status.Revision, Check: r.Name, Type: r.Type, Sequence: r.Sequence, Result: v1alpha1.ResultFailed, Summary: fault,
		Inputs: v1alpha1.Inputs{
			Version:    inputsVersion,
			Definition: v1alpha1.Digest(definition),
			Digest:     v1alpha1.Digest(digest.JSON(append(sources, definition, fmt.Sprint(base)))),
		},
	}
	if fault == "" {
		spec.Coverage = &change
		spec.Result, spec.Summary = compareCoverage(base, change, bounds)
	}
	spec.Fingerprint = digest.Hex(32, spec.Summary)
	e := d.record(d.evidenceName(fmt.Sprintf("%d-%s", r.Sequence, digest.Hex(6, string(spec.Inputs.Digest))), "coverage"), spec)
	r.State, r.Evidence = stateOf(e), e.Name
	return r
}

// noBaseCoverage is why a person is asked in place of the comparison.
const noBaseCoverage = "the base has no coverage to compare with and this lane repairs that, so a person judges instead"

// measureBase gets the figure that assessCoverage lacks.
func (d *decider) measureBase() {
	for _, check := range d.terms.Commands() {
		if check.Coverage == "" || !applies(*d.requirement(check.Name)) {
			continue
		}
		base, known := d.baseline(check)
		if !known {
			d.startBaseline(check.Name)
			return
		}
		if base.Coverage == nil && !d.fixes(check.Name) {
			d.block(wait{"CoverageNotMeasured", "a coverage report on the base",
				fmt.Sprintf("on the base commit, check %s left no readable report at %s, and a missing report is not zero: "+
					"repair the base and rebase, list the check in spec.fixes, or annotate the lane with %s to measure again", check.Name, check.Coverage, v1alpha1.AnnotationVerify)})
			return
		}
	}
}

func sum(a, b v1alpha1.Coverage) v1alpha1.Coverage {
	return v1alpha1.Coverage{Covered: a.Covered + b.Covered, Total: a.Total + b.Total}
}

// compareCoverage works in exact fractions, so that no rounding hides a drop or invents one.
func compareCoverage(base, change v1alpha1.Coverage, bounds []string) (v1alpha1.Result, string) {
	percent := func(c v1alpha1.Coverage) *big.Rat {
		return new(big.Rat).Mul(big.NewRat(c.Covered, max(c.Total, 1)), big.NewRat(100, 1))
	}
	delta := new(big.Rat).Sub(percent(change), percent(base))
	story := fmt.Sprintf("Coverage went from %s%% (%d of %d) to %s%% (%d of %d), by %s points",
		percent(base).FloatString(2), base.Covered, base.Total, percent(change).FloatString(2), change.Covered, change.Total, delta.FloatString(3))
	for _, bound := range bounds {
		limit, ok := new(big.Rat).SetString(strings.Trim(bound, ">= %"))
		if !ok || delta.Cmp(limit) < 0 || delta.Cmp(limit) == 0 && !strings.HasPrefix(bound, ">=") {
			return v1alpha1.ResultFailed, fmt.Sprintf("%s, and policy requires %s: add tests for the new code.", story, bound)
		}
	}
	return v1alpha1.ResultPassed, story + "."
}
