package forge

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A conditional request counts against GitLab's limits like any other. So a glance lists the merge
// requests and the latest pipelines, and reads more only of those merge requests that may have changed.

// unsettled is how long a merge request is read again after an update. For a minute, GitLab does
// not move updated_at for a further note. The rest allows for its clock and ours to differ.
const unsettled = 90 * time.Second

type gitlabWatch struct {
	gitlab
	login    string
	known    map[int]*gitlabSight
	verdicts map[int]string
	round    int
}

// gitlabSight is the costly part of a mark, and the cheap signs that it was read under.
type gitlabSight struct {
	talk, builds string
	// updated is zero, and pipelines empty, if that part must be read again whatever the signs.
	updated   time.Time
	pipelines string
	round     int
}

func (g gitlab) glancer() func(context.Context, []int) (map[int]Glance, error) {
	return (&gitlabWatch{gitlab: g, known: map[int]*gitlabSight{}, verdicts: map[int]string{}}).glance
}

func (w *gitlabWatch) glance(ctx context.Context, numbers []int) (_ map[int]Glance, err error) {
	if w.login == "" {
		if w.login, err = w.self(ctx); err != nil {
			return nil, err
		}
	}
	requests, err := w.requests(ctx, numbers)
	if err != nil {
		return nil, err
	}
	// This is refused where GitLab's own CI is switched off, and then there is no cheap sign.
	recent, err := call[[]pipeline](ctx, w.api, http.MethodGet, w.project+"/pipelines?order_by=updated_at&per_page=100", nil)
	listed := err == nil
	if !listed && !errors.Is(err, ErrAccess) {
		return nil, err
	}
	glances := map[int]Glance{}
	for _, number := range numbers {
		glances[number] = Glance{Mark: "gone", Ended: true}
	}
	w.forget(requests)
	for _, m := range requests {
		if m.state() != Open {
			glances[m.IID] = Glance{Mark: m.State, Ended: true}
			continue
		}
		sign := ""
		if listed {
			sign = m.pipelineSign(recent)
		}
		sight, err := w.look(ctx, m, sign)
		if err != nil {
			return nil, err
		}
		glances[m.IID] = Glance{Mark: gitlabMark(m.SHA, m.TargetBranch, m.Draft, w.verdict(m), sight.talk, sight.builds)}
	}
	return glances, nil
}

// verdict is GitLab's on whether it can be merged. GitLab checks that again after every push to the target,
// so a check that is over by the next glance must not count, or each such push would wake every lane twice.
func (w *gitlabWatch) verdict(m followedRequest) string {
	now := fmt.Sprint(m.MergeStatus == "cannot_be_merged", m.held())
	if m.held() != stillChecking {
		w.verdicts[m.IID] = now
	} else if before, known := w.verdicts[m.IID]; known {
		delete(w.verdicts, m.IID)
		return before
	}
	return now
}

// requests asks for labels' details because that takes the list past a cache, which keeps need_rebase for hours.
func (w *gitlabWatch) requests(ctx context.Context, numbers []int) (all []followedRequest, err error) {
	for some := range slices.Chunk(numbers, 100) {
		query := url.Values{"per_page": {"100"}, "with_merge_status_recheck": {"true"}, "with_labels_details": {"true"}}
		for _, number := range some {
			query.Add("iids[]", strconv.Itoa(number))
		}
		page, err := list[followedRequest](ctx, w.api, w.project+"/merge_requests", query)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(page, func(m followedRequest) bool { return !slices.Contains(some, m.IID) })...)
	}
	return all, nil
}

// forget drops what is no longer followed, and what was read longest ago: some changes leave no
// sign, such as approvals that a bot resets, or a passed job that is run again.
func (w *gitlabWatch) forget(requests []followedRequest) {
	for number := range w.known {
		if !slices.ContainsFunc(requests, func(m followedRequest) bool { return m.IID == number && m.state() == Open }) {
			delete(w.known, number)
			delete(w.verdicts, number)
		}
	}
	if w.round++; len(w.known) > 0 {
		delete(w.known, slices.MinFunc(slices.Sorted(maps.Keys(w.known)), func(a, b int) int { return w.known[a].round - w.known[b].round }))
	}
}

// pipelineSign changes when the merge request gets a commit or a pipeline, or one of its pipelines changes state.
func (m followedRequest) pipelineSign(recent []pipeline) string {
	own := fmt.Sprintf("refs/merge-requests/%d/", m.IID)
	return gitlabMark(m.SHA, slices.DeleteFunc(slices.Clone(recent), func(p pipeline) bool { return p.Ref != m.SourceBranch && !strings.HasPrefix(p.Ref, own) }))
}

func (w *gitlabWatch) look(ctx context.Context, m followedRequest, sign string) (*gitlabSight, error) {
	if w.known[m.IID] == nil {
		w.known[m.IID] = &gitlabSight{round: w.round}
	}
	s := w.known[m.IID]
	if s.updated.IsZero() || !s.updated.Equal(m.UpdatedAt) {
		settled := time.Since(m.UpdatedAt) > unsettled
		talk, err := w.talk(ctx, m.IID)
		if err != nil {
			return nil, err
		}
		if s.talk, s.updated = talk.mark(w.login), (time.Time{}); settled {
			s.updated = m.UpdatedAt
		}
	}
	if sign == "" || s.pipelines != sign {
		p, err := w.placeOf(ctx, m.mergeRequest)
		if err != nil {
			return nil, err
		}
		// Our pending status keeps a pipeline running, so its state does not tell when a job ends or is retried.
		if s.builds, s.pipelines = p.mark(), sign; !p.passed() {
			s.pipelines = ""
		}
	}
	return s, nil
}

func (t gitlabTalk) mark(self string) string {
	var parts []any
	for _, n := range t.notes {
		if n.written() && n.Author.Username != self {
			parts = append(parts, n.ID, n.Body)
		}
	}
	for _, r := range t.remarks(nil) {
		parts = append(parts, r.ID)
	}
	return gitlabMark(parts...)
}

// mark changes with what decides whether our status is withheld, too. A pipeline that only our status made does not count.
func (p place) mark() string {
	if p.vacant() {
		return ""
	}
	parts := []any{p.head.ID, p.judged()}
	for _, b := range p.builds() {
		if b.State != Pending {
			parts = append(parts, b.job, b.State)
		}
	}
	return gitlabMark(parts...)
}

func gitlabMark(parts ...any) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendln(nil, parts...)))
}
