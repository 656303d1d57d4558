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
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge/static"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
)

// How a requirement came out.
const (
	Passed = "Passed"
	Failed = "Failed"
	NotRun = "NotRun"
)

// Outcome is that of a check that applies, or of one of its trials.
type Outcome struct {
	Check  string `json:"check"`
	Result string `json:"result"`
	// Summary is redacted.
	Summary string `json:"summary"`
	// Moved is what a trial found, and Diff the change to the base's tests that no longer hold. Both are redacted.
	Moved []bar.Moved `json:"moved,omitempty"`
	Diff  string      `json:"diff,omitempty"`
}

// Run is one verification.
type Run struct {
	Terms      contract.Terms
	Choices    []protocol.Choice
	Judge      static.Judge
	Clone      *git.LocalClone
	Base, Tree string
	// Denied is set if policy has failed, so that nothing runs.
	Denied bool

	place *place
	bar   *judge.Bar
	// trials are those that the files alone call for.
	trials []string
	// passed holds the tests that each check ran on the change, if it passed.
	passed map[string]roster.Roster
}

// result is how one command went.
type result struct {
	output.Summary
	out []byte
	ran roster.Roster
	// noSetup is set if setup failed, so that the command was not reached.
	noSetup bool
}

// Checks runs those that apply in order, until one fails, then their trials, and tells the outcome of each.
// An error means that there is no verdict.
func (r *Run) Checks(ctx context.Context, tell func(Outcome)) (err error) {
	if r.bar, err = judge.OpenBar(ctx, r.Clone.Repo, r.Judge.Selection, r.Base, r.Tree); err != nil {
		return err
	}
	defer r.bar.Close()
	defer r.leave()
	r.trials, r.passed = r.bar.Trials(), map[string]roster.Roster{}
	var (
		failed string
		notRun []string
	)
	if r.Denied {
		failed = protocol.PolicyCheck
	}
	leaveOut := func(name, why string) {
		notRun = append(notRun, name)
		tell(Outcome{Check: name, Result: NotRun, Summary: fmt.Sprintf("Not run: %s, because %s.", name, why)})
	}
	applying := slices.DeleteFunc(slices.Clone(r.Choices), func(c protocol.Choice) bool { return !c.Applies })
	for i, choice := range applying {
		check, _ := r.Terms.Check(choice.Check)
		if why := r.obstacle(check, failed, notRun); why != "" {
			leaveOut(check.Name, why)
		} else {
			summary, err := r.try(ctx, r.Tree, check.Name)
			if err != nil {
				return fmt.Errorf("running check %s: %w", check.Name, err)
			}
			summary.Name, summary.Step, summary.Steps = check.Name, i+1, len(applying)
			verdict := Passed
			if summary.Passed {
				r.passed[check.Name] = summary.ran
			} else {
				verdict, failed = Failed, check.Name
			}
			tell(Outcome{Check: check.Name, Result: verdict, Summary: summary.String()})
		}
		if len(check.FailsOnBaseWith) > 0 {
			leaveOut(check.Name+protocol.OnBaseSuffix, "only a lane runs a test on the base")
		}
	}
	for _, choice := range applying {
		for _, trial := range r.trialsOf(choice.Check) {
			if _, passed := r.passed[choice.Check]; failed != "" {
				leaveOut(trial, failed+" failed")
			} else if !passed {
				leaveOut(trial, "it needs "+choice.Check)
			} else if outcome, err := r.trial(ctx, choice.Check, trial); err != nil {
				return fmt.Errorf("running the trial %s: %w", trial, err)
			} else {
				tell(outcome)
			}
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
	case check.HeldOut != nil:
		return "only a lane has its held-out tests"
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

// try runs a check, after making a copy of the tree and running setup if it is the first.
func (r *Run) try(ctx context.Context, tree, name string) (summary result, err error) {
	if r.place == nil {
		if r.place, err = newPlace(ctx, r.Clone, r.Base, tree); err != nil {
			return summary, err
		}
		if setup := r.Terms.Setup(); setup != nil {
			if summary, err = r.prove(ctx, protocol.ResolvedCheck{Command: *setup}); err != nil || !summary.Passed {
				summary.Story, summary.ran, summary.noSetup = "did not run, because setup "+summary.Story, roster.Roster{}, true
				return summary, err
			}
		}
	}
	commands := r.Terms.Commands()
	check := commands[slices.IndexFunc(commands, func(c protocol.ResolvedCheck) bool { return c.Name == name })]
	if judge.Compares(r.trials, name) {
		check.Command.Args = roster.Naming(check.Command.Args)
	}
	return r.prove(ctx, check)
}

// leave removes the copy, so that the next check starts in a new one.
func (r *Run) leave() {
	r.place.remove()
	r.place = nil
}
