package forgeserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// CI is a GitLab project's pipelines and their settings. The rules here follow GitLab's
// source: CreateCommitStatusService, PipelinesForMergeRequestFinder and Status::Composite.
type CI struct {
	// Pipelines are oldest first. One's ID is its place in the list, from 1.
	Pipelines  []Pipeline
	ConfigPath string
	Off        bool
	// StatusTakesHead is how older versions behave: the pipeline that gets a status
	// becomes the head of its branch's merge requests, until another is created.
	StatusTakesHead bool
	taken, takenAt  int
}

// Pipeline is a pipeline.
type Pipeline struct {
	// Source is push, merge_request_event or external.
	Source, Ref, Commit string
	// Merges is the branch's commit, if Commit is the result of merging that.
	Merges string
	// Empty is its state while it has no job: failed for a bad configuration, skipped for [skip ci].
	Empty string
	Jobs  []Job
}

// Job is one of a pipeline's own, or a commit status.
type Job struct {
	Name, State  string
	AllowFailure bool
	// Description and URL are a commit status's, and Log is a job's.
	Description, URL, Log string
}

// state is worked out from the jobs alone, so a first job replaces Empty.
func (p Pipeline) state() string {
	var states []string
	for _, job := range p.Jobs {
		switch {
		case job.AllowFailure && job.State == "manual":
			states = append(states, "skipped")
		case job.AllowFailure && job.State == "failed":
			states = append(states, "success")
		default:
			states = append(states, job.State)
		}
	}
	only := func(allowed ...string) bool {
		return !slices.ContainsFunc(states, func(state string) bool { return !slices.Contains(allowed, state) })
	}
	switch {
	case len(states) == 0:
		return p.Empty
	case only("skipped"):
		return "skipped"
	case only("success", "skipped"):
		return "success"
	case only("success", "skipped", "failed", "canceled"):
		return "failed"
	}
	return "running"
}

// newest finds the latest pipeline that is wanted. It gives 0 for none.
func (ci *CI) newest(wanted func(id int, p Pipeline) bool) int {
	for i, p := range slices.Backward(ci.Pipelines) {
		if wanted(i+1, p) {
			return i + 1
		}
	}
	return 0
}

// pipelinesOf lists those of a merge request: its own first, then its branch's, and each newest first.
func (x *exchange) pipelinesOf(number int) []int {
	var own, ofBranch []int
	for i, p := range slices.Backward(x.CI.Pipelines) {
		if strings.HasPrefix(p.Ref, fmt.Sprintf("refs/merge-requests/%d/", number)) {
			own = append(own, i+1)
		} else if p.Ref == x.Pulls[number-1].Head {
			ofBranch = append(ofBranch, i+1)
		}
	}
	return append(own, ofBranch...)
}

// headPipeline is the one that "Pipelines must succeed" goes by, or 0.
func (x *exchange) headPipeline(number int) int {
	ci, ids, tip := x.CI, x.pipelinesOf(number), x.tip(number)
	if ci.StatusTakesHead && ci.takenAt == len(ci.Pipelines) && slices.Contains(ids, ci.taken) && ci.Pipelines[ci.taken-1].Ref == x.Pulls[number-1].Head {
		ids = slices.Insert(ids, 0, ci.taken)
	}
	for _, id := range ids {
		if p := ci.Pipelines[id-1]; cmp.Or(p.Merges, p.Commit) == tip {
			return id
		}
	}
	return 0
}

func (x *exchange) pipeline(id int) object {
	if id == 0 {
		return nil
	}
	p := x.CI.Pipelines[id-1]
	return object{"id": id, "project_id": 1, "sha": p.Commit, "ref": p.Ref, "source": p.Source, "status": p.state(), "web_url": x.page("-/pipelines", id)}
}
