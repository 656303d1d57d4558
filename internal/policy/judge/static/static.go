// Package static gives the verdict on a change as far as it needs no cluster and
// runs none of the repository's code. The verify pod and kubectl lane check both
// use it. It is apart from judge, which the sandbox links, because of CEL and gitleaks.
package static

import (
	"context"
	"errors"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Judge holds what changes are judged by. It is safe for concurrent use.
type Judge struct {
	Policy    *policy.Policy
	Scope     []string
	Selection protocol.Selection
	// Conflicts makes an added conflict marker a violation.
	Conflicts bool
	// Scanner is nil to judge by policy alone, with no scan, safeguards or choice of checks.
	Scanner *scan.Scanner
	// NoTrials spares a caller that will run nothing the search for what calls for one.
	NoTrials bool
	// Bar, if set, is that of the one change to be judged, for a caller that needs it afterwards.
	Bar *judge.Bar
}

// Verdict is what is wrong with a change, and what it must still prove.
// All but Changes and Violations is redacted.
type Verdict struct {
	Changes    []git.Change
	Violations []policy.Violation
	Scan       Scan
	// Choices holds one entry for each check, in the contract's order.
	Choices []protocol.Choice
	// Reviews holds every reason for a sign-off, sorted by role. PerRole sums them up.
	Reviews []policy.Review
	// Moved is how the change alters what it is held to. Each is among Reviews too.
	Moved []bar.Moved
	// Trials are the further runs that its changes to tests call for.
	Trials []string
	// SafeToPush is set if the change alters neither CI's configuration nor what a check runs. A push runs
	// the host's CI with its secrets, so turning a safeguard off makes no change safe.
	SafeToPush bool
	// Warnings stop nothing.
	Warnings []string
}

// Scan is the outcome of the security scan.
type Scan struct {
	Findings []scan.Finding
	// Files is how many were read.
	Files int
	// Fault, if it is set, says why the change cannot be scanned. It has then not passed.
	Fault string
}

// Change judges everything in which a tree differs from the base. An error means that there is no verdict.
func (j Judge) Change(ctx context.Context, repo *git.Repo, base, tree string) (Verdict, error) {
	result, err := judge.Tree(ctx, repo, j.Policy, base, tree, j.Scope)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Changes: result.Changes, Violations: result.Violations, Warnings: result.Warnings}
	if j.Selection.Mode == protocol.ModeReadOnly {
		v.Violations = forbidAll(v.Changes)
	} else if j.Conflicts {
		markers, err := unresolved(ctx, repo, v.Changes)
		if err != nil {
			return Verdict{}, err
		}
		v.Violations = append(v.Violations, markers...)
	}

	var chosen selection.Needs
	if j.Scanner != nil {
		if chosen, err = selection.Tree(ctx, repo, j.Selection, base, tree, v.Changes); err != nil {
			return Verdict{}, err
		}
		v.SafeToPush = chosen.SparesCI
		if err := j.examineBar(ctx, repo, base, tree, &v); err != nil {
			return Verdict{}, err
		}
		v.Scan.Findings, v.Scan.Files, err = j.Scanner.Change(ctx, repo, base, tree)
		if errors.Is(err, scan.ErrTooLarge) {
			v.Scan.Fault = err.Error()
		} else if err != nil {
			return Verdict{}, err
		}
	}
	v.Choices = chosen.Choices
	v.Reviews = byRole(slices.Concat(result.Reviews, Safeguarded(j.Selection.Safeguards.Reviewer, v.Moved), chosen.Reviews, doubted(j.Selection, result.Doubts)))
	return v, j.redact(ctx, &v)
}

func (j Judge) examineBar(ctx context.Context, repo *git.Repo, base, tree string, v *Verdict) (err error) {
	b := j.Bar
	if b == nil {
		if b, err = judge.OpenBar(ctx, repo, j.Selection, base, tree); err != nil {
			return err
		}
		defer b.Close()
	}
	v.SafeToPush = v.SafeToPush && !b.Redefined
	if v.Moved, v.Warnings = slices.Clone(b.Moved), append(v.Warnings, b.Warnings()...); !j.NoTrials {
		v.Trials = b.Trials()
	}
	return j.RedactMoved(ctx, v.Moved)
}

// RedactMoved is Redact for what moved.
func (j Judge) RedactMoved(ctx context.Context, moved []bar.Moved) error {
	var lines []*string
	for i := range moved {
		lines = append(lines, &moved[i].File, &moved[i].Test, &moved[i].What)
	}
	return j.Redact(ctx, lines...)
}

func forbidAll(changes []git.Change) []policy.Violation {
	var violations []policy.Violation
	for _, c := range changes {
		violations = append(violations, policy.Violation{Rule: "read-only", File: c.Path, Detail: "changed", Reason: "A read-only lane yields only a report."})
	}
	return violations
}

// redact keeps a secret in a file's name out of the Evidence and the lane's status.
func (j Judge) redact(ctx context.Context, v *Verdict) error {
	var lines []*string
	for i := range v.Choices {
		lines = append(lines, &v.Choices[i].Why)
	}
	for i := range v.Reviews {
		lines = append(lines, &v.Reviews[i].Why)
	}
	for i := range v.Warnings {
		lines = append(lines, &v.Warnings[i])
	}
	return j.Redact(ctx, lines...)
}

// Redact takes out of some lines, which may name files, what the scan would find in them.
func (j Judge) Redact(ctx context.Context, lines ...*string) (err error) {
	for i := 0; j.Scanner != nil && err == nil && i < len(lines); i++ {
		*lines[i], err = j.Scanner.RedactPaths(ctx, *lines[i])
	}
	return err
}
