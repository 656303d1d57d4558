package forgeserver

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func onCommit(handle func(x *exchange, commit string) reply) func(*exchange) reply {
	return func(x *exchange) reply {
		commit := x.commit(x.PathValue("sha"))
		if commit == "" {
			return refuse(http.StatusNotFound, "404 Commit Not Found")
		}
		return handle(x, commit)
	}
}

func gitlabCommit(x *exchange, commit string) reply {
	last := x.CI.newest(func(_ int, p Pipeline) bool { return p.Commit == commit })
	return reply{http.StatusOK, object{"id": commit, "parent_ids": strings.Fields(x.git("rev-parse", commit+"^@")), "last_pipeline": x.pipeline(last)}}
}

func gitlabRequestsOf(x *exchange, commit string) reply {
	branches := x.branchesWith(commit)
	return x.paginate(x.listPulls(mergeRequest, func(p Pull) bool { return slices.Contains(branches, p.Head) }), "per_page", 20, 100)
}

func (x *exchange) branchesWith(commit string) []string {
	return strings.Fields(x.git("branch", "--format=%(refname:short)", "--contains", commit))
}

func gitlabJobs(x *exchange, commit string) reply {
	items := []object{}
	for i, p := range x.CI.Pipelines {
		for j, job := range p.Jobs {
			if p.Commit == commit {
				items = append(items, object{
					"id": (i+1)*jobsInPipeline + j, "name": job.Name, "status": job.State, "allow_failure": job.AllowFailure, "pipeline_id": i + 1,
					"description": job.Description, "target_url": job.URL,
				})
			}
		}
	}
	return x.paginate(items, "per_page", 20, 100)
}

// jobsInPipeline makes a job's ID of its pipeline's and its place there.
const jobsInPipeline = 1000

func gitlabTrace(x *exchange) reply {
	id, _ := strconv.Atoi(x.PathValue("number"))
	i, j := id/jobsInPipeline-1, id%jobsInPipeline
	if i < 0 || i >= len(x.CI.Pipelines) || j >= len(x.CI.Pipelines[i].Jobs) || x.CI.Pipelines[i].Jobs[j].Log == "" {
		return refuse(http.StatusNotFound, "404 Not found")
	}
	return reply{http.StatusOK, []byte(x.CI.Pipelines[i].Jobs[j].Log)}
}

func gitlabRecentPipelines(x *exchange) reply {
	if x.CI.Off {
		return refuse(http.StatusForbidden, "403 Forbidden")
	}
	items := []object{}
	for i := range slices.Backward(x.CI.Pipelines) {
		items = append(items, x.pipeline(i+1))
	}
	return x.paginate(items, "per_page", 20, 100)
}

func gitlabPipeline(x *exchange) reply {
	id, p := numbered(x, x.CI.Pipelines)
	if p == nil {
		return notFound
	}
	answer := x.pipeline(id)
	if answer["yaml_errors"] = nil; p.Empty == "failed" {
		answer["yaml_errors"] = "jobs config should contain at least one visible job"
	}
	return reply{http.StatusOK, answer}
}

func gitlabFile(x *exchange) reply {
	commit := x.commit(x.URL.Query().Get("ref"))
	if commit == "" || x.git("cat-file", "-t", commit+":"+x.PathValue("path")) != "blob" {
		return refuse(http.StatusNotFound, "404 File Not Found")
	}
	return reply{http.StatusOK, object{"file_path": x.PathValue("path")}}
}

// gitlabStatus adds a job to the newest pipeline that matches, or else to a new one.
func gitlabStatus(x *exchange, commit string) reply {
	status, ci, ref := x.status(commit), &x.CI, x.field("ref")
	asked, _ := strconv.Atoi(x.field("pipeline_id"))
	id := ci.newest(func(id int, p Pipeline) bool {
		return p.Commit == commit && cmp.Or(ref, p.Ref) == p.Ref && cmp.Or(asked, id) == id
	})
	if branches := x.branchesWith(commit); ref == "" && len(branches) > 0 {
		ref = branches[0]
	}
	switch {
	case !slices.Contains([]string{"pending", "running", "success", "failed", "canceled", "skipped"}, status.State):
		return reply{http.StatusBadRequest, object{"error": "state does not have a valid value"}}
	case id == 0 && ref == "":
		return refuse(http.StatusNotFound, "404 References for commit Not Found")
	case id == 0 && asked != 0:
		return refuse(http.StatusNotFound, "404 Pipeline for pipeline_id, sha and ref Not Found")
	case x.longer("description", 255):
		return tooLong("description")
	case x.longer("target_url", 255):
		return tooLong("target_url")
	case id == 0:
		ci.Pipelines = append(ci.Pipelines, Pipeline{Source: "external", Ref: ref, Commit: commit})
		id = len(ci.Pipelines)
	}
	p := &ci.Pipelines[id-1]
	named := func(job Job) bool { return job.Name == status.Context }
	if i := slices.IndexFunc(p.Jobs, named); i >= 0 && unfinished(p.Jobs[i].State) && status.State == "pending" {
		return refuse(http.StatusBadRequest, "Cannot transition status via :enqueue from :"+p.Jobs[i].State+` (Reason(s): Status cannot transition via "enqueue")`)
	}
	job := Job{Name: status.Context, State: status.State, Description: status.Description, URL: status.TargetURL}
	if i := slices.IndexFunc(p.Jobs, named); i >= 0 {
		p.Jobs[i] = job // the others keep their IDs
	} else {
		p.Jobs = append(p.Jobs, job)
	}
	ci.taken, ci.takenAt = id, len(ci.Pipelines)
	x.Statuses = append(slices.DeleteFunc(x.Statuses, func(s Status) bool {
		return s.Commit == commit && s.Context == status.Context && unfinished(s.State)
	}), status)
	return reply{http.StatusCreated, object{"status": status.State}}
}

func unfinished(state string) bool { return state == "pending" || state == "running" }
