package protocol

import (
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// VerifyTask judges policy, and then runs checks until one fails.
type VerifyTask struct {
	// Attempt made the revision. Summaries name it, to point to the full log.
	Attempt int32 `json:"attempt"`
	// Ending is how that attempt ended, which explains an empty change.
	Ending string       `json:"ending,omitempty"`
	Rules  policy.Rules `json:"rules"`
	Scope  []string     `json:"scope,omitempty"`
	// Selection chooses among Checks, by the change.
	Selection Selection `json:"selection"`
	// MayBeEmpty lets the agent finish with no change. No verify pod is given it.
	MayBeEmpty bool `json:"mayBeEmpty,omitempty"`
	// Conflicts is set after a rebase that left some. Policy then fails on conflict markers in added lines.
	Conflicts bool `json:"conflicts,omitempty"`
	// LacksWorkflows makes it an obstacle if the change has a workflow, which GitHub would refuse.
	LacksWorkflows bool `json:"lacksWorkflows,omitempty"`
	// Account is the agent's, for ReportCheck. There may be none.
	Account *Artifact `json:"account,omitempty"`
	// Message is the commit's, for ReportCheck, unless the account has one.
	Message string `json:"message,omitempty"`
	// PolicyDefinition is echoed in the result, so it is fixed when the run starts.
	PolicyDefinition string           `json:"policyDefinition"`
	Setup            *ResolvedCommand `json:"setup,omitempty"`
	Checks           []ResolvedCheck  `json:"checks,omitempty"`
	// Steps counts policy and all of the contract's checks, whether or not they run.
	Steps int `json:"steps"`
}

// The requirements that are built in. No check's name can hold a slash.
const (
	PolicyCheck   = "policy"
	PlanCheck     = "plan/valid"
	CoverageCheck = "policy/coverage"
	SecurityCheck = "scan/security"
	ReportCheck   = "scan/report"
	// CommitteeCheck sums up the members' Evidence, each of which is ReviewPrefix and a name.
	CommitteeCheck = ReviewPrefix + "committee"
	ReviewPrefix   = "review/"
	// OnBaseSuffix follows the name of a regression test, for its run on the base.
	OnBaseSuffix = "/fails-on-base"
	// BaseTestsSuffix follows the name of a check, for its run on the change with the base's tests.
	BaseTestsSuffix = "/base-tests"
	// SameTestsSuffix follows it for its run on the base, which shows what tests ran there.
	SameTestsSuffix = "/same-tests"
)

// ResolvedCheck is one check to run. SecurityCheck and ReportCheck have no command.
type ResolvedCheck struct {
	Name string `json:"name"`
	// Step is its position, from 1, among VerifyTask.Steps.
	Step       int             `json:"step"`
	Command    ResolvedCommand `json:"command"`
	Inputs     []string        `json:"inputs,omitempty"`
	Definition string          `json:"definition"`
	// Image is one of Task.Images.
	Image    string            `json:"image,omitempty"`
	Services []ResolvedService `json:"services,omitempty"`
	JUnit    []string          `json:"junit,omitempty"`
	Coverage string            `json:"coverage,omitempty"`
	// Waived are the checks that it needs and that a person has bypassed. They run
	// first for their output, and how they end does not matter.
	Waived []ResolvedCheck `json:"waived,omitempty"`
	// After names the earlier checks that must have run in the same checkout.
	After []string `json:"after,omitempty"`
	// Reusable maps inputs digests to Evidence that passed with them.
	Reusable map[string]string `json:"reusable,omitempty"`
}

// ResolvedService is a container that a check reaches on localhost.
type ResolvedService struct {
	Name    string   `json:"name"`
	Image   string   `json:"image"`
	Command []string `json:"command,omitempty"`
	// Env holds NAME=VALUE.
	Env       []string `json:"env,omitempty"`
	Port      int32    `json:"port"`
	RunAsUser int64    `json:"runAsUser,omitempty"`
}

// BaselineTask is a trial: one check on the base, unless one of its last three fields says otherwise.
type BaselineTask struct {
	Setup *ResolvedCommand `json:"setup,omitempty"`
	// Before run first, for their output. How they end does not matter.
	Before []ResolvedCheck `json:"before,omitempty"`
	Check  ResolvedCheck   `json:"check"`
	// Selection is set with Comparison or HeldOut, to tell what the change touches and what the check runs.
	Selection Selection `json:"selection,omitzero"`
	// Naming has a run on the base name its tests, as that on the change did, so that their failures can be compared.
	Naming bool `json:"naming,omitempty"`

	// Overlay, if set, makes this a regression test: the changed files that match
	// are put in, and the result passes only if the check's command then runs and fails.
	Overlay []string `json:"overlay,omitempty"`
	// Comparison, if set, makes this a trial of whether the change has moved the bar. Its result always passes.
	Comparison *Comparison `json:"comparison,omitempty"`
	// HeldOut, if set, is laid over the change after setup.
	HeldOut *HeldOutTests `json:"heldOut,omitempty"`
}

// Comparison is what the trials BaseTestsSuffix and SameTestsSuffix need.
type Comparison struct {
	// Trial is the requirement's name.
	Trial string `json:"trial"`
	// OnChange is the roster of the check on the change.
	OnChange Artifact `json:"onChange"`
}

// Named returns the check of a name, which must be among them.
func Named(checks []ResolvedCheck, name string) ResolvedCheck {
	return checks[slices.IndexFunc(checks, func(c ResolvedCheck) bool { return c.Name == name })]
}

// ServicePatience is how long a check waits for each of its services.
const ServicePatience = time.Minute

// Services lists those of Checks, each once.
func (t Task) Services() []ResolvedService {
	var services []ResolvedService
	for _, check := range t.Checks() {
		for _, service := range check.Services {
			if !slices.ContainsFunc(services, service.Same) {
				services = append(services, service)
			}
		}
	}
	return services
}

// Same reports whether one container can be both services, whatever they are called.
func (s ResolvedService) Same(other ResolvedService) bool {
	return s.Image == other.Image && s.Port == other.Port && s.RunAsUser == other.RunAsUser &&
		slices.Equal(s.Command, other.Command) && slices.Equal(s.Env, other.Env)
}
