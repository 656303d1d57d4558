package selection

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The safeguards, as a contract names them.
const (
	safeguardCI                = "CI"
	safeguardCodeOwners        = "CodeOwners"
	safeguardAgentInstructions = "AgentInstructions"
	safeguardUncovered         = "Uncovered"
)

var (
	ciPaths = []string{
		".github/{workflows,actions}", "action.{yml,yaml}",
		"**/*.gitlab-ci.{yml,yaml}", ".gitlab/ci", ".gitlab-ci",
		".{gitea,forgejo}/{workflows,actions}",
		".circleci",
		"**/Jenkinsfile*", "**/*.jenkinsfile", ".jenkins",
		"**/{,.}azure-pipelines*", ".azuredevops", ".pipelines",
		".buildkite", "buildkite.{yml,yaml,json}",
		".travis.{yml,yaml}",
		".drone.{yml,yaml,star,jsonnet}",
		"bitbucket-pipelines.{yml,yaml}",
		".tekton",
		".ci",
	}
	codeOwnersPaths  = []string{"**/CODEOWNERS"}
	instructionPaths = []string{
		"**/{AGENTS,CLAUDE,GEMINI}.md", "**/{AGENTS.override,CLAUDE.local}.md",
		"**/.{claude,codex,gemini,agents,lanekeeper,sprintloop,adlc}", "**/.cline*", "**/.cursor*", "**/.mcp.json",
		"**/copilot-instructions.md", "**/.github/{instructions,prompts,agents}",
	}
	// draftPaths are where agents are meant to write.
	draftPaths = []string{"**/.adlc/drafts/*"}
)

// safeguards returns the sign-offs for the ways in which a change could lower the
// bar for itself. unskipped holds the files that no skip rule matches.
func safeguards(s protocol.Selection, change Change, choices []protocol.Choice, unskipped []File) []demand {
	var demands []demand
	for _, guard := range []struct {
		name  string
		cause func() string
	}{
		{safeguardCI, func() string { return touched(ciPaths, change.Files) }},
		{safeguardCodeOwners, func() string { return touched(codeOwnersPaths, change.Files) }},
		{safeguardAgentInstructions, func() string { return touched(instructionPaths, withoutDrafts(change.Files)) }},
		{safeguardUncovered, func() string { return uncovered(s, choices, unskipped) }},
	} {
		if !s.Guards(guard.name) {
			continue
		}
		if cause := guard.cause(); cause != "" {
			rule := "safeguard " + guard.name
			demands = append(demands, demand{reviewers: []string{s.Safeguards.Reviewer}, rule: rule, why: rule + ": " + cause})
		}
	}
	return demands
}

func sparesCI(s protocol.Selection, change Change) bool {
	patterns := slices.Clone(ciPaths)
	for _, c := range s.Checks {
		patterns = append(patterns, c.Files...)
	}
	return touched(patterns, change.Files) == ""
}

// withoutDrafts keeps a draft that is instructions by another name, such as
// .adlc/drafts/AGENTS.md, which a harness would read as it reads any other.
func withoutDrafts(files []File) []File {
	drafts, instructions := glob.Granting(draftPaths...), glob.Restricting(instructionPaths...)
	return those(files, func(f File) bool {
		return !drafts.Has(f.Path) || instructions.Has(strings.Replace("/"+f.Path, "/.adlc/drafts/", "/drafts/", 1))
	})
}

// uncovered names the files that no applying check looks at. A check without inputs
// is taken to look at all but those that a check which does not apply calls its own.
// One that only the declared scenario left out, and that has no inputs, calls every file its own.
func uncovered(s protocol.Selection, choices []protocol.Choice, files []File) string {
	covered, claimed, wholeTree := glob.NewSet(), glob.NewFoldSet(), false
	for i, c := range s.Checks {
		switch {
		case !choices[i].Applies && len(c.Inputs) == 0 && len(s.Scenarios) > 0 && slices.Contains(s.Scenarios[0].Checks, c.Name):
			claimed.Grant([]string{"**"}, i)
		case !choices[i].Applies:
			claimed.Grant(c.Inputs, i)
		case len(c.Inputs) == 0:
			wholeTree = true
		default:
			covered.Grant(c.Inputs, i)
		}
	}
	bare := those(files, func(f File) bool {
		return !covered.Has(f.Path) && (!wholeTree || claimed.Has(f.Path))
	})
	if len(bare) == 0 {
		return ""
	}
	cause := "no check that applies and no skip rule covers " + example(bare)
	if ids := claimed.Match(bare[0].Path); len(ids) > 0 {
		cause += " (check " + s.Checks[ids[0]].Name + " would)"
	}
	return cause
}
