package forge

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// GitLab has no status of a commit's own. Ours is one more job in a pipeline, which GitLab
// creates if there is none, and a pipeline's state is worked out from its jobs alone. So a
// success of ours passes any pipeline in which no other job counts: a new one, a skipped
// one, or one that failed on its configuration.

const (
	noPipeline = Withheld("The project's own pipeline has not started. Once it has, verify the lane if it has ended. With none, set forge.pipelines to None")
	noJob      = Withheld("The project's own pipeline was skipped or has no job that counts. Run one that has, then verify the lane if it has ended")

	// pipelinePatience is how many times the client's patience a pipeline may take to appear.
	// A pending status waits for one: it is set again and again, and never has the last word.
	pipelinePatience = 4
	pipelinePoll     = 2 * time.Second
)

// place is where a status has to go for one merge request to see it.
type place struct {
	// branch is the merge request's, if there is one.
	branch string
	// head is the pipeline that decides whether it can be merged. Its ID is 0 if there is none.
	head pipeline
	jobs []job
}

// counts reports whether a job is someone else's, and can keep its pipeline from passing.
// One that is only created may yet turn out to be skipped.
func (j job) counts() bool {
	return j.Name != StatusContext && j.Status != "created" && j.Status != "skipped" && (j.Status != "manual" || !j.AllowFailure)
}

// judged reports whether something other than our status decides the pipeline.
func (p place) judged() bool { return slices.ContainsFunc(p.jobs, job.counts) }

// vacant reports whether there is no pipeline, or only one that a status of ours made.
func (p place) vacant() bool { return !p.judged() && (p.head.ID == 0 || p.head.Source == "external") }

// starting reports whether the pipeline has yet to work out which of its jobs run.
func (p place) starting() bool {
	return !p.judged() && slices.ContainsFunc(p.jobs, func(j job) bool { return j.Status == "created" })
}

// admits says why a status must not go here. A pending one must neither make a pipeline, which could come out
// newer than the project's own and take its place, nor hide a failed one. Both keep the merge request from
// being merged as they are. Anywhere else it is needed: a skipped pipeline may count as passed.
func (p place) admits(state State, hasCI bool) error {
	switch {
	case state == Failure, p.judged(), p.vacant() && !hasCI:
		return nil
	case state == Pending && p.head.ID != 0 && (len(p.jobs) > 0 || p.head.Status != "failed"):
		return nil
	case p.vacant():
		return noPipeline
	}
	return noJob
}

// shows reports whether there is nothing to set. A repeat would add a job, and run the pipeline's notifications
// again. GitLab cannot change the description of a status that stays pending.
func (p place) shows(status Status) bool {
	ours := slices.DeleteFunc(slices.Clone(p.jobs), func(j job) bool { return j.Name != StatusContext })
	return len(ours) == 1 && ours[0].Status == gitlabStates[status.State] &&
		(status.State == Pending || ours[0].Description == status.Description && ours[0].URL == status.TargetURL)
}

var gitlabStates = map[State]string{Pending: "pending", Success: "success", Failure: "failed"}

func (g gitlab) setStatus(ctx context.Context, commit string, status Status) error {
	places, hasCI, err := g.awaitPlaces(ctx, commit, status.State)
	if err == nil && status.State == Failure {
		places, err = g.withEarlierPlaces(ctx, commit, places)
	}
	if err != nil {
		return err
	}
	var withheld error
	for _, p := range places {
		if why := p.admits(status.State, hasCI); why != nil {
			withheld = why
		} else if err := g.post(ctx, commit, status, p); err != nil {
			return err
		}
	}
	return withheld
}

// awaitPlaces gives the project's own pipeline time to appear. Whatever we set before that, it would hide.
func (g gitlab) awaitPlaces(ctx context.Context, commit string, state State) (places []place, hasCI bool, err error) {
	asked, patience := g.noPipelines, pipelinePatience*g.api.patience
	if state == Pending {
		patience = g.api.patience
	}
	for deadline := time.Now().Add(patience); ; {
		if places, err = g.places(ctx, commit); err != nil {
			return nil, false, err
		}
		vacant := slices.ContainsFunc(places, place.vacant)
		if vacant && !asked {
			asked = true
			if hasCI, err = g.hasCI(ctx, commit); err != nil {
				return nil, false, err
			}
		}
		expected := vacant && hasCI || slices.ContainsFunc(places, place.starting)
		if !expected || time.Until(deadline) < pipelinePoll {
			return places, hasCI, nil
		}
		select {
		case <-ctx.Done():
			return nil, false, ctx.Err()
		case <-time.After(pipelinePoll):
		}
	}
}

// withEarlierPlaces adds the commit's other pipelines in which a status of ours has not failed, so that no success outlives a failure.
func (g gitlab) withEarlierPlaces(ctx context.Context, commit string, places []place) ([]place, error) {
	jobs, err := g.jobs(ctx, commit)
	for _, j := range jobs {
		if j.Name == StatusContext && j.Status != "failed" && j.Pipeline != 0 && !slices.ContainsFunc(places, func(p place) bool { return p.head.ID == j.Pipeline }) {
			places = append(places, place{head: pipeline{ID: j.Pipeline, SHA: commit}})
		}
	}
	return places, err
}

// post drives a state machine: GitLab moves an unfinished status on, and starts a new one after a finished one.
func (g gitlab) post(ctx context.Context, commit string, status Status, at place) error {
	if at.shows(status) {
		return nil
	}
	body := status.fields()
	body["state"] = gitlabStates[status.State]
	if at.head.ID != 0 {
		commit, body["pipeline_id"] = at.head.SHA, strconv.FormatInt(at.head.ID, 10)
	} else if at.branch != "" {
		body["ref"] = at.branch // or GitLab takes the first branch that has the commit
	}
	_, err := retry(ctx, g.api.patience, func() (struct{}, error) {
		done, err := once[struct{}](ctx, g.api, http.MethodPost, g.project+"/statuses/"+commit, body)
		switch answer := answered(err); {
		case answer.status == http.StatusConflict: // another update holds the commit's lock
			return done, errors.New(answer.Error())
		case status.State == Pending && strings.HasPrefix(answer.message, "Cannot transition status via :enqueue"):
			return done, nil
		}
		return done, err
	})
	return err
}
