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
		for _, job := range p.Jobs {
			if p.Commit == commit {
				items = append(items, object{"name": job.Name, "status": job.State, "allow_failure": job.AllowFailure, "pipeline_id": i + 1})
			}
		}
	}
	return x.paginate(items, "per_page", 20, 100)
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
	p.Jobs = append(slices.DeleteFunc(p.Jobs, named), Job{Name: status.Context, State: status.State})
	ci.taken, ci.takenAt = id, len(ci.Pipelines)
	x.Statuses = append(slices.DeleteFunc(x.Statuses, func(s Status) bool {
		return s.Commit == commit && s.Context == status.Context && unfinished(s.State)
	}), status)
	return reply{http.StatusCreated, object{"status": status.State}}
}

func unfinished(state string) bool { return state == "pending" || state == "running" }
