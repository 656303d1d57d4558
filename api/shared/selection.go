package shared

// Name refers to a check, a scenario or a role.
// +kubebuilder:validation:MaxLength=40
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
type Name string

// Glob is a pattern for paths from the repository's root. ? matches one character, * stays within one
// directory and ** crosses any number. Wildcards match names that start with a dot. A pattern that
// matches a directory covers everything below it, so src, /src, ./src/ and src/** mean the same.
// Braces give at most 256 alternatives.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=512
type Glob string

// Skip skips the checks for a change that cannot affect them, such as one to docs.
type Skip struct {
	// Name is shown as the reason why a check was skipped.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Paths are the files that need no checks. Checks are skipped only if every changed file matches the
	// paths of some skip rule.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Paths []Glob `json:"paths"`

	// Except names the checks that still run.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Except []Name `json:"except,omitempty"`
}

// Safeguard is a way in which a change could weaken its own verification.
// +kubebuilder:validation:Enum=CI;CodeOwners;AgentInstructions;ChangedTests;DeletedTests;WeakenedTests;TestAwareCode;CheckDefinition;Uncovered
type Safeguard string

// Safeguards require a sign-off for a change that could weaken its own verification. All are on by
// default.
type Safeguards struct {
	// Reviewer gives these sign-offs, and those for definedBy. The default is maintainer.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +optional
	Reviewer string `json:"reviewer,omitempty"`

	// Disable lists the safeguards to turn off. CI covers .ci/ and the usual paths of GitHub Actions,
	// GitLab, Gitea, Forgejo, CircleCI, Jenkins, Azure Pipelines, Buildkite, Travis, Drone, Bitbucket and
	// Tekton. AgentInstructions covers, at any depth, AGENTS.md, AGENTS.override.md, CLAUDE.md,
	// CLAUDE.local.md, GEMINI.md, .agents/, .claude/, .codex/, .gemini/, .cline*, .cursor*, .mcp.json,
	// Copilot's instructions, prompts and agents, .lanekeeper/, .sprintloop/, and .adlc/ outside
	// .adlc/drafts/. ChangedTests covers passing only with the change's versions of existing tests,
	// DeletedTests a test that is missing or skipped, WeakenedTests one that proves less, TestAwareCode a
	// program that can tell that it is tested, and CheckDefinition what a check runs. A test file is
	// source code named like a_test.go, a.spec.ts, test_a.py or ATest.java, or below test/, tests/, spec/,
	// __tests__/ or e2e/. Fixtures, snapshots and mocks go with the tests.
	// +kubebuilder:validation:MaxItems=9
	// +listType=atomic
	// +optional
	Disable []Safeguard `json:"disable,omitempty"`
}

// Strings converts a list of globs, packages or the like.
func Strings[S ~string](list []S) []string {
	var out []string
	for _, s := range list {
		out = append(out, string(s))
	}
	return out
}
