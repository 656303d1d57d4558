// Package localrun runs a contract's checks on someone's own machine, by the rules
// of the verify pod as far as they hold without containers.
package localrun

import (
	"context"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
)

// How a requirement came out.
const (
	Passed = "Passed"
	Failed = "Failed"
	NotRun = "NotRun"
)

// Outcome is that of a check that applies, or of its run on the base.
type Outcome struct {
	Check  string `json:"check"`
	Result string `json:"result"`
	// Summary is redacted.
	Summary string `json:"summary"`
}

// Run is one verification.
type Run struct {
	Terms      contract.Terms
	Choices    []protocol.Choice
	Scanner    *scan.Scanner
	Clone      *git.LocalClone
	Base, Tree string
	// Denied is set if policy has failed, so that nothing runs.
	Denied bool

	place *place
}

// Checks runs those that apply in order, until one fails, and tells the outcome of each.
// An error means that there is no verdict.
func (r *Run) Checks(ctx context.Context, tell func(Outcome)) error {
	defer func() { r.place.remove() }()
	var (
		failed string
		notRun []string
	)
	if r.Denied {
		failed = protocol.PolicyCheck
	}
	leaveOut := func(name, why string) {
		notRun = append(notRun, name)
		tell(Outcome{name, NotRun, fmt.Sprintf("Not run: %s, because %s.", name, why)})
	}
	applying := slices.DeleteFunc(slices.Clone(r.Choices), func(c protocol.Choice) bool { return !c.Applies })
	commands := r.Terms.Commands()
	for i, choice := range applying {
		check, _ := r.Terms.Check(choice.Check)
		if why := r.obstacle(check, failed, notRun); why != "" {
			leaveOut(check.Name, why)
		} else {
			summary, err := r.try(ctx, commands[slices.IndexFunc(commands, func(c protocol.ResolvedCheck) bool { return c.Name == check.Name })])
			if err != nil {
				return fmt.Errorf("running check %s: %w", check.Name, err)
			}
			summary.Name, summary.Step, summary.Steps = check.Name, i+1, len(applying)
			result := Passed
			if !summary.Passed {
				result, failed = Failed, check.Name
			}
			tell(Outcome{check.Name, result, summary.String()})
		}
		if len(check.FailsOnBaseWith) > 0 {
			leaveOut(check.Name+protocol.OnBaseSuffix, "only a lane runs a test on the base")
		}
	}
	return nil
}

// obstacle says why a check does not run here, if it does not.
func (r *Run) obstacle(check v1alpha1.Check, failed string, notRun []string) string {
	needed := slices.IndexFunc(check.Needs, func(name string) bool { return slices.Contains(notRun, name) })
	switch {
	case check.External:
		return "another system runs it"
	case len(check.Services) > 0:
		return "it needs the service " + check.Services[0].Name
	case check.Image != "" && check.Image != r.Terms.Contract.Spec.Image:
		return "it needs the image " + check.Image
	case failed != "":
		return failed + " failed"
	case needed >= 0:
		return "it needs " + check.Needs[needed]
	}
	return ""
}

// try runs a check, after setup if it is the first.
func (r *Run) try(ctx context.Context, check protocol.ResolvedCheck) (summary output.Summary, err error) {
	if r.place == nil {
		if r.place, err = newPlace(ctx, r.Clone, r.Base, r.Tree); err != nil {
			return summary, err
		}
		if setup := r.Terms.Setup(); setup != nil {
			if summary, err = r.prove(ctx, protocol.ResolvedCheck{Command: *setup}); err != nil || !summary.Passed {
				summary.Story = "did not run, because setup " + summary.Story
				return summary, err
			}
		}
	}
	return r.prove(ctx, check)
}
