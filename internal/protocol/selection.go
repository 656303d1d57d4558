package protocol

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/shared"
)

// The modes of a lane, as its spec names them.
const (
	ModeChange     = "Change"
	ModeReadOnly   = "ReadOnly"
	ModeScratch    = "Scratch"
	ModeVerifyOnly = "VerifyOnly"
)

// Selection is all that decides, together with the change, what it must prove.
type Selection struct {
	Mode string `json:"mode"`
	// Scenario is the declared one, or the contract's first.
	Scenario string `json:"scenario,omitempty"`
	// Planned is what the plan added.
	Planned     Demand               `json:"planned,omitzero"`
	Checks      []Candidate          `json:"checks"`
	Scenarios   []ScenarioDemand     `json:"scenarios,omitempty"`
	Escalations []ResolvedEscalation `json:"escalations,omitempty"`
	Skips       []Skip               `json:"skips,omitempty"`
	Safeguards  Safeguards           `json:"safeguards"`
	// Setup is the command that comes before the checks, if there is one.
	Setup []string `json:"setup,omitempty"`
}

// Publishes reports whether the lane's work could leave the cluster. If not, it has nothing to prove but policy.
func (s Selection) Publishes() bool { return s.Mode != ModeReadOnly && s.Mode != ModeScratch }

// Guards reports whether a safeguard is on.
func (s Selection) Guards(safeguard string) bool {
	return s.Publishes() && !slices.Contains(s.Safeguards.Disable, shared.Safeguard(safeguard))
}

// Candidate is one of the contract's checks, in order.
type Candidate struct {
	Name string `json:"name"`
	// Inputs are those that the check declares itself.
	Inputs []string `json:"inputs,omitempty"`
	Needs  []string `json:"needs,omitempty"`
	// Coverage is set if policy needs the check's coverage report, whatever the scenario.
	Coverage bool `json:"coverage,omitempty"`
	// Command is empty for an external check. Env holds NAME=VALUE.
	Command []string `json:"command,omitempty"`
	Env     []string `json:"env,omitempty"`
	// Files are the entries of definedBy that name whole files, and Parts those that name a part of one.
	Files []string `json:"files,omitempty"`
	Parts []string `json:"parts,omitempty"`
	// HeldOut is set if the check runs tests that no agent may see.
	HeldOut bool `json:"heldOut,omitempty"`
}

// Demand is some things that a change must prove.
type Demand struct {
	Scenarios []string `json:"scenarios,omitempty"`
	Checks    []string `json:"checks,omitempty"`
	Reviewers []string `json:"reviewers,omitempty"`
}

// ScenarioDemand is what a kind of change must prove.
type ScenarioDemand struct {
	Name string `json:"name"`
	Demand
}

// ResolvedEscalation demands more of a change for which all of its conditions hold.
type ResolvedEscalation struct {
	Name                string   `json:"name"`
	Paths               []string `json:"paths,omitempty"`
	Ownership           string   `json:"ownership,omitempty"`
	DependenciesChanged bool     `json:"dependenciesChanged,omitempty"`
	Expression          string   `json:"expression,omitempty"`
	Demand
}
