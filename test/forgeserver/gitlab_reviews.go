package forgeserver

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func onRequest(handle func(x *exchange, number int, m *MergeRequest) reply) func(*exchange) reply {
	return func(x *exchange) reply {
		number, p := numbered(x, x.Pulls)
		if p == nil {
			return notFound
		}
		return handle(x, number, x.request(number))
	}
}

func gitlabNote(id int, n Note) object {
	note := object{"id": id, "body": n.Body, "author": gitlabUser(n.Author), "created_at": n.Time, "system": n.System, "internal": n.Internal}
	if n.Path != "" {
		position := object{"position_type": "file", "new_path": n.Path, "old_path": n.Path}
		if n.Line != 0 {
			position["position_type"], position["new_line"], position["old_line"] = "text", n.Line, nil
		}
		note["type"], note["position"], note["resolved"] = "DiffNote", position, n.Resolved
	}
	return note
}

func gitlabNotes(x *exchange, _ int, m *MergeRequest) reply {
	items := []object{}
	for i, n := range m.Notes {
		items = append(items, gitlabNote(i+1, n))
	}
	if x.URL.Query().Get("sort") != "asc" {
		slices.Reverse(items)
	}
	return x.paginate(items, "per_page", 20, 100)
}

// gitlabWriteNote adds a note, or changes the one that the path names.
func gitlabWriteNote(x *exchange, number int, m *MergeRequest) reply {
	body := strings.TrimRight(strings.ReplaceAll(x.field("body"), "\r", ""), " \n")
	id, _ := strconv.Atoi(x.PathValue("note"))
	status := http.StatusOK
	switch {
	case body == "":
		return reply{http.StatusBadRequest, object{"error": "body is missing"}}
	case x.Method == http.MethodPost:
		m.Write(Note{Author: GitLabSelf})
		id, status = len(m.Notes), http.StatusCreated
	case id < 1 || id > len(m.Notes):
		return notFound
	case m.Notes[id-1].Author != GitLabSelf:
		return refuse(http.StatusForbidden, "403 Forbidden")
	}
	m.Notes[id-1].Body = body
	runQuickActions(&x.Pulls[number-1], body)
	return reply{status, gitlabNote(id, m.Notes[id-1])}
}

func gitlabApprovals(x *exchange, _ int, m *MergeRequest) reply {
	items := []object{}
	for _, login := range slices.Sorted(maps.Keys(m.Approvals)) {
		item := object{"user": gitlabUser(login)}
		if !Part[GitLabProject](x.Repository).NoApprovedAt {
			item["approved_at"] = m.Approvals[login]
		}
		items = append(items, item)
	}
	return reply{http.StatusOK, object{"approved_by": items}}
}

func gitlabReviewers(x *exchange, _ int, m *MergeRequest) reply {
	items := []object{}
	for _, login := range slices.Sorted(maps.Keys(m.Reviewers)) {
		items = append(items, object{"user": gitlabUser(login), "state": m.Reviewers[login]})
	}
	return x.paginate(items, "per_page", 20, 100)
}

func gitlabVersions(x *exchange, _ int, m *MergeRequest) reply {
	items := []object{}
	for i, v := range slices.Backward(m.Versions) {
		items = append(items, object{"id": i + 1, "head_commit_sha": v.Head, "created_at": v.Time})
	}
	return x.paginate(items, "per_page", 20, 100)
}
