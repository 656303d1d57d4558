package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Nothing here lists the project's pipelines: GitLab may refuse that where its own CI is switched off.

type pipeline struct {
	ID                       int64
	SHA, Ref, Source, Status string
	URL                      string `json:"web_url"`
	Updated                  string `json:"updated_at"`
}

// job is one of a pipeline's own, or a commit status.
type job struct {
	ID                        int64
	Name, Status, Description string
	URL                       string `json:"target_url"`
	AllowFailure              bool   `json:"allow_failure"`
	Pipeline                  int64  `json:"pipeline_id"`
}

type gitlabCommit struct {
	ID      string
	Parents []string `json:"parent_ids"`
	Last    pipeline `json:"last_pipeline"`
}

func (g gitlab) commit(ctx context.Context, name string) (gitlabCommit, error) {
	return call[gitlabCommit](ctx, g.api, http.MethodGet, g.project+"/repository/commits/"+url.PathEscape(name)+"?stats=false", nil)
}

// jobs lists those of all the commit's pipelines.
func (g gitlab) jobs(ctx context.Context, commit string) ([]job, error) {
	return list[job](ctx, g.api, g.project+"/repository/commits/"+commit+"/statuses", url.Values{"per_page": {"100"}})
}

// places gives one for each open merge request of the commit, or else one for its last pipeline.
func (g gitlab) places(ctx context.Context, commit string) (places []place, err error) {
	requests, err := list[mergeRequest](ctx, g.api, g.project+"/repository/commits/"+commit+"/merge_requests", url.Values{"per_page": {"100"}})
	if err != nil {
		return nil, err
	}
	for _, m := range requests {
		if m.State == "opened" && m.SHA == commit && m.SourceProject == m.TargetProject {
			p, err := g.placeOf(ctx, m)
			if err != nil {
				return nil, err
			}
			places = append(places, p)
		}
	}
	if len(places) > 0 {
		return places, nil
	}
	c, err := g.commit(ctx, commit)
	if err != nil {
		return nil, err
	}
	p, err := g.withJobs(ctx, place{head: c.Last})
	return []place{p}, err
}

func (g gitlab) placeOf(ctx context.Context, m mergeRequest) (place, error) {
	head, err := g.headPipeline(ctx, m)
	if err != nil {
		return place{}, err
	}
	return g.withJobs(ctx, place{branch: m.SourceBranch, head: head})
}

func (g gitlab) withJobs(ctx context.Context, p place) (_ place, err error) {
	if p.head.ID != 0 {
		p.jobs, err = g.jobs(ctx, p.head.SHA)
		p.jobs = slices.DeleteFunc(p.jobs, func(j job) bool { return j.Pipeline != p.head.ID })
	}
	return p, err
}

// headPipeline chooses as GitLab does, whose own answer lags behind a push. It lists the
// merge request's pipelines before the branch's, and each newest first.
func (g gitlab) headPipeline(ctx context.Context, m mergeRequest) (pipeline, error) {
	all, err := list[pipeline](ctx, g.api, fmt.Sprintf("%s/merge_requests/%d/pipelines", g.project, m.IID), url.Values{"per_page": {"100"}})
	if err != nil {
		return pipeline{}, err
	}
	// A pipeline for merged results runs on a commit of its own.
	if len(all) > 0 && all[0].Source == "merge_request_event" && !strings.HasSuffix(all[0].Ref, "/head") {
		merge, err := g.commit(ctx, all[0].SHA)
		if slices.Contains(merge.Parents, m.SHA) || err != nil && answered(err).status != http.StatusNotFound {
			return all[0], err
		}
	}
	if i := slices.IndexFunc(all, func(p pipeline) bool { return p.SHA == m.SHA }); i >= 0 {
		return all[i], nil
	}
	return pipeline{}, nil
}

// hasCI reports whether a pipeline of the project's own is to be expected for a commit.
func (g gitlab) hasCI(ctx context.Context, commit string) (bool, error) {
	project, err := call[struct {
		Branch string `json:"default_branch"`
		Config string `json:"ci_config_path"`
		Builds string `json:"builds_access_level"`
	}](ctx, g.api, http.MethodGet, g.project, nil)
	if err != nil {
		return false, err
	}
	tip, err := g.commit(ctx, project.Branch)
	if err != nil {
		return false, err
	}
	if project.Builds != "disabled" {
		if found, err := g.configured(ctx, cmp.Or(project.Config, ".gitlab-ci.yml"), commit, tip.ID); found || err != nil {
			return found, err
		}
	}
	// Another system, Auto DevOps and a group's policy need no file. They show on what was merged last.
	for _, recent := range append([]string{tip.ID}, tip.Parents[min(1, len(tip.Parents)):]...) {
		if jobs, err := g.jobs(ctx, recent); err != nil || slices.ContainsFunc(jobs, job.counts) {
			return err == nil, err
		}
	}
	return false, nil
}

// configured reports whether the CI configuration is in one of the commits, or outside the repository.
func (g gitlab) configured(ctx context.Context, path string, commits ...string) (bool, error) {
	if strings.Contains(path, "@") || strings.Contains(path, "://") {
		return true, nil
	}
	for _, commit := range commits {
		_, err := call[struct{}](ctx, g.api, http.MethodGet, g.project+"/repository/files/"+url.PathEscape(path)+"?ref="+commit, nil)
		if answered(err).status != http.StatusNotFound {
			return err == nil, err
		}
	}
	return false, nil
}
