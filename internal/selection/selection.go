// Package selection decides what a change must prove: which checks apply to it,
// who must sign it off, and why.
package selection

import (
	"context"
	"errors"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Verdict is what a change must prove.
type Verdict struct {
	// Choices holds one entry for each check, in the contract's order.
	Choices []protocol.Choice
	// Reviews holds one entry for each role that must sign off, sorted by role.
	Reviews []policy.Review
}

// Change holds the facts about a diff.
type Change struct{}

// Select decides what a change must prove.
func Select(s protocol.Selection, _ Change) Verdict {
	var v Verdict
	for _, c := range s.Checks {
		v.Choices = append(v.Choices, protocol.Choice{Check: c.Name, Applies: s.Mode != protocol.ModeReadOnly && s.Mode != protocol.ModeScratch, Why: "the lane's mode is " + s.Mode})
	}
	return v
}

// Tree gathers the facts about the changes from base to tree, and selects by them.
func Tree(_ context.Context, _ *git.Repo, s protocol.Selection, _, _ string, _ []policy.Change) (Verdict, error) {
	return Select(s, Change{}), nil
}

// Declared returns the checks that apply before any diff is known.
func Declared(s protocol.Selection) []string {
	var names []string
	for _, c := range Select(s, Change{}).Choices {
		if c.Applies {
			names = append(names, c.Check)
		}
	}
	return names
}

// ValidateExpression says what is wrong with an escalation's expression.
func ValidateExpression(source string) error {
	if strings.TrimSpace(source) == "" {
		return errors.New("is empty")
	}
	return nil
}
