package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// wholePipeline names the build that stands for a pipeline with no job to show.
const wholePipeline = "pipeline"

// builds are the jobs of the pipeline that decides. They are required whether or not "Pipelines must
// succeed" is on: GitLab requires no job by name, and a project marks those that may fail in allow_failure.
func (g gitlab) builds(ctx context.Context, commit, _ string) ([]Build, error) {
	places, err := g.places(ctx, commit)
	if err != nil {
		return nil, err
	}
	p := places[0] // further merge requests of one commit are rare, and the API cannot say which is meant
	builds := p.builds()
	switch {
	case p.judged(), p.starting():
		return builds, nil
	case p.vacant():
		if g.noPipelines {
			return builds, nil
		}
		if hasCI, err := g.hasCI(ctx, commit); !hasCI {
			return builds, err
		}
		return append(builds, Build{Name: wholePipeline, State: Pending, Summary: "It has not started", Required: true}), nil
	}
	// Our own status changes the state of such a pipeline, but not this.
	whole, err := call[struct {
		Errors string `json:"yaml_errors"`
	}](ctx, g.api, http.MethodGet, fmt.Sprintf("%s/pipelines/%d", g.project, p.head.ID), nil)
	build := Build{Name: wholePipeline, State: Pending, URL: p.head.URL, Summary: "It was skipped or has no job that counts", Required: true}
	if whole.Errors != "" {
		build.State, build.Summary = Failure, whole.Errors
	}
	return append(builds, build), err
}

// builds leaves out the jobs that were skipped, and the manual ones that nothing waits for.
func (p place) builds() (builds []Build) {
	for _, j := range p.jobs {
		if j.Name == StatusContext || !j.counts() && j.Status != "created" {
			continue
		}
		b := Build{Name: j.Name, State: Pending, URL: j.URL, Summary: cmp.Or(j.Description, j.Status), Required: !j.AllowFailure, job: strconv.FormatInt(j.ID, 10)}
		// A cancelled job stays Pending: it says nothing of the code, and waits for a person to run it again.
		switch j.Status {
		case "success":
			b.State = Success
		case "failed":
			b.State = Failure
		}
		if project, _, ok := strings.Cut(p.head.URL, "/-/pipelines/"); ok && b.URL == "" {
			b.URL = project + "/-/jobs/" + b.job
		}
		builds = append(builds, b)
	}
	slices.SortStableFunc(builds, func(a, b Build) int { return cmp.Compare(a.Name, b.Name) })
	return builds
}

// passed reports whether the others' jobs have all ended, and none that is required has failed.
func (p place) passed() bool {
	return !slices.ContainsFunc(p.builds(), func(b Build) bool { return b.State == Pending || b.State == Failure && b.Required })
}

// buildLog is empty for another system's status, and for a job that only triggers a pipeline.
func (g gitlab) buildLog(ctx context.Context, build Build, limit int) ([]byte, error) {
	if build.job == "" {
		return nil, nil
	}
	return g.api.tail(ctx, g.project+"/jobs/"+build.job+"/trace", limit)
}
