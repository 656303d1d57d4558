package offline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
	"github.com/lanekeeper/lanekeeper/internal/git"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge/static"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
)

func readPolicyFile(name string, in io.Reader, load func([]byte) ([]*v1alpha1.BackpressureContract, error)) ([]*v1alpha1.BackpressureContract, error) {
	data, err := command.ReadInput(name, in, contractfile.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("reading the policy: %w", err)
	}
	if name == "-" {
		name = "standard input"
	}
	contracts, err := load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return contracts, nil
}

// loadToJudge needs a rule only of a file that has nothing else to judge by.
func loadToJudge(data []byte) ([]*v1alpha1.BackpressureContract, error) {
	contracts, err := contractfile.Contracts(data)
	if err != nil {
		return nil, err
	}
	whole := wholeContracts(contracts)
	if len(whole) == 0 {
		return contractfile.Load(data)
	}
	for _, c := range whole {
		if errs := contract.ValidateLocal(c.Spec, selection.ValidateExpression); len(errs) > 0 {
			return nil, fmt.Errorf("contract %s: %w", c.Name, errors.Join(errs.ToAggregate().Errors()...))
		}
	}
	return contracts, nil
}

func wholeContracts(contracts []*v1alpha1.BackpressureContract) []*v1alpha1.BackpressureContract {
	return slices.DeleteFunc(slices.Clone(contracts), contract.HoldsOnlyPolicy)
}

// localTerms is what a clone is judged by.
type localTerms struct {
	contract.Terms
	judge static.Judge
	// unclear is set if several contracts could be the one, and says so.
	unclear string
}

// unjudged lists what the terms ask for and the command leaves out.
func (t localTerms) unjudged(running bool) (all []string) {
	why := "this command runs no tests"
	if running {
		why = "it needs a run on the base"
	}
	for _, bound := range t.CoverageBounds() {
		all = append(all, fmt.Sprintf("test coverage delta %s (%s)", bound, why))
	}
	if t.unclear != "" {
		all = append(all, "the scan, safeguards, escalations and checks ("+t.unclear+")")
	}
	return all
}

// termsFor adds up every policy, and takes all else from the one contract that is for this clone.
func termsFor(ctx context.Context, clone *git.LocalClone, contracts []*v1alpha1.BackpressureContract, scenario string) (t localTerms, err error) {
	t.Terms = contract.Terms{Contract: &v1alpha1.BackpressureContract{}, Applied: contracts}
	whole := wholeContracts(contracts)
	own := whole
	if len(whole) > 1 {
		origin, _ := clone.Origin(ctx) // without one, no contract lists it
		own = slices.DeleteFunc(slices.Clone(whole), func(c *v1alpha1.BackpressureContract) bool {
			return !slices.ContainsFunc(c.Spec.Repositories, func(r v1alpha1.Repository) bool { return giturl.Same(r.URL, origin) })
		})
	}
	scanned := true
	switch {
	case len(own) == 1:
		t.Contract = own[0]
	case len(whole) > 0:
		scanned = false
		t.unclear = fmt.Sprintf("%d of %d contracts list this checkout's origin: pass only the one that is meant", len(own), len(whole))
	default:
		// Every lane under a contract is scanned and guarded. A bare policy has no place for an exception to either.
		scanned = slices.ContainsFunc(contracts, func(c *v1alpha1.BackpressureContract) bool { return c.Kind != "" })
		t.Contract.Spec.Safeguards.Disable = []v1alpha1.Safeguard{"Uncovered"} // the checks are in another contract
	}

	if _, ok := t.Scenario(v1alpha1.Name(scenario)); !ok {
		var names []string
		for _, s := range slices.Backward(t.Contract.Spec.Scenarios) {
			names = append(names, s.Name)
		}
		return t, fmt.Errorf("the contract has no scenario %q; it has %s", scenario, command.Choices(names))
	}
	t.judge.Selection = t.Selection(v1alpha1.LaneSpec{Mode: v1alpha1.ModeChange, Scenario: v1alpha1.Name(scenario)})
	if t.judge.Policy, err = policy.Compile(t.Rules()); err == nil && scanned {
		t.judge.Scanner, err = scan.New(t.Scan())
	}
	return t, err
}
