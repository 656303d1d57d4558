package requirements

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const whyNoBaseCoverage = "the base has no coverage to compare with and this lane repairs that, so a person judges instead"

// byComparison holds the coverage in the checks' Evidence against that of the base. It stays Pending until both are known.
func (a *assessor) byComparison(r *v1alpha1.Requirement) {
	var (
		base, change v1alpha1.Coverage
		sources      []string
		fault        string
		unmeasured   bool
	)
	for _, check := range a.Terms.Commands() {
		source := a.Named(check.Name)
		if check.Coverage == "" || !Applies(source) {
			continue
		}
		if source.State != v1alpha1.StatePassed {
			return
		}
		sources, r.Sequence = append(sources, source.Evidence), max(r.Sequence, source.Sequence)
		measured := a.Evidence[source.Evidence].Spec.Coverage
		switch onBase, known := a.Baseline(check, a.Revision.Baselines); {
		case measured == nil:
			fault = fmt.Sprintf("check %s left no readable report at %s, and a missing report is not zero; its log says why", check.Name, check.Coverage)
		case known && onBase.Coverage != nil:
			base, change = sum(base, *onBase.Coverage), sum(change, *measured)
		case known && slices.Contains(a.Lane.Spec.Fixes, v1alpha1.Name(check.Name)):
			unmeasured = true
		default:
			return
		}
	}
	switch {
	case len(sources) == 0:
		r.State, r.Why = v1alpha1.StateSkipped, "the checks that report coverage are skipped"
		return
	case unmeasured && fault == "":
		r.State, r.Why, a.doubts = v1alpha1.StateSkipped, whyNoBaseCoverage, append(a.doubts, whyNoBaseCoverage)
		return
	}
	bounds := a.Terms.CoverageBounds()
	definition := digest.JSON(bounds)
	inputs := digest.JSON(append(sources, definition, fmt.Sprintf("{%d %d}", base.Covered, base.Total)))
	spec := v1alpha1.EvidenceSpec{
		Result: v1alpha1.ResultFailed, Sequence: r.Sequence, Summary: fault,
		Inputs: v1alpha1.Inputs{Version: contract.InputsVersion, Definition: definition, Digest: inputs},
	}
	if fault == "" {
		spec.Coverage = &change
		spec.Result, spec.Summary = compare(base, change, bounds)
	}
	spec.Fingerprint = digest.Hex(32, spec.Summary)
	a.conclude(r, EvidenceName(a.Lane, fmt.Sprintf("%d-%s", r.Sequence, digest.Hex(6, inputs)), "coverage"), spec)
}

// Baseline finds a check's result on the base, under the same definition and in the same images as on the change.
// A result from after the change's counts even in other images. Otherwise two nodes that resolve a tag differently would cause endless reruns.
func (c Case) Baseline(check protocol.ResolvedCheck, among []v1alpha1.Baseline) (v1alpha1.Baseline, bool) {
	onChange := c.lastOf(check.Name)
	for _, b := range among {
		if b.Definition == check.Definition && (b.Images == onChange.Inputs.Images || b.Sequence > onChange.Sequence) {
			return b, true
		}
	}
	return v1alpha1.Baseline{}, false
}

func sum(a, b v1alpha1.Coverage) v1alpha1.Coverage {
	return v1alpha1.Coverage{Covered: a.Covered + b.Covered, Total: a.Total + b.Total}
}

// compare works in exact fractions, so that no rounding hides a drop or invents one.
func compare(base, change v1alpha1.Coverage, bounds []string) (v1alpha1.Result, string) {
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
