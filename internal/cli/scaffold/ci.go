package scaffold

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A tool's configuration file shows that someone has used the tool. Only CI shows that the
// project passes it, and with which arguments.

var (
	workflowFiles = []string{".{github,gitea,forgejo}/workflows/*.{yml,yaml}", ".circleci/config.yml"}
	pipelineFiles = []string{
		".gitlab-ci.yml", ".travis.yml", ".drone.yml", ".woodpecker.yml", ".buildkite/*.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "Jenkinsfile",
	}

	// aside is a comment, a step's title, or a command whose failure is ignored.
	aside = regexp.MustCompile(`(?m)^\s*(?:#|//|-?\s*(?:name|displayName):).*|^.*\|\|\s*true\b.*|\s#.*`)
	// noEvidence marks a job that may fail, or that runs in another directory.
	noEvidence = regexp.MustCompile(`(?:continue-on-error|allow_failure):\s*true|allow_failures:|working-directory:\s*["']?(?:\./)?\w`)
	// plainArguments mean the same outside CI: they have no variable, quote or pipe.
	plainArguments = regexp.MustCompile(`^[\w\s./:=,+-]*$`)
	// otherUse stands before a tool's name where the tool is installed or mentioned, or runs elsewhere.
	otherUse   = regexp.MustCompile(`\b(?:install|add|echo|cd|uses:)\s`)
	ciServices = regexp.MustCompile(`(?m)^\s*services:`)
)

// jobs returns the text of each CI job, or of a whole file whose jobs cannot be told apart.
func (p *project) jobs() []string {
	if p.ci != nil {
		return p.ci
	}
	p.ci = []string{}
	for _, path := range p.matching(slices.Concat(workflowFiles, pipelineFiles)...) {
		text := p.peek(path)
		var workflow struct{ Jobs map[string]any }
		if yaml.Unmarshal([]byte(text), &workflow) != nil || len(workflow.Jobs) == 0 {
			p.ci = append(p.ci, aside.ReplaceAllString(text, ""))
		}
		var jobs []string
		for _, job := range workflow.Jobs {
			encoded, _ := yaml.Marshal(job) // it was decoded just now
			jobs = append(jobs, aside.ReplaceAllString(string(encoded), ""))
		}
		p.ci = append(p.ci, slices.Sorted(slices.Values(jobs))...)
	}
	return p.ci
}

// gates are the jobs that must pass, at the repository's root.
func (p *project) gates() []string {
	return slices.DeleteFunc(slices.Clone(p.jobs()), noEvidence.MatchString)
}

// runs finds a command in the jobs, and returns the arguments of each use that can be repeated.
func runs(jobs []string, command string) (uses [][]string) {
	pattern := regexp.MustCompile(`(?m)^(.*[\s/'"])?` + strings.ReplaceAll(regexp.QuoteMeta(command), " ", " +") + `((?:[ \t].*?)??)['"]?[ \t]*(?:&&.*)?$`)
	for _, job := range jobs {
		for _, m := range pattern.FindAllStringSubmatch(job, -1) {
			if plainArguments.MatchString(m[2]) && !otherUse.MatchString(m[1]) {
				uses = append(uses, strings.Fields(m[2]))
			}
		}
	}
	return uses
}
