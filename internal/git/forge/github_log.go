package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// buildLog prefers an Actions job's log. That is kept on another host, which may be out of
// reach, and needs a permission of its own, so the check run's own report stands in for it.
func (g github) buildLog(ctx context.Context, build Build, limit int) ([]byte, error) {
	if build.job == "" {
		return nil, nil // a commit status has only a link
	}
	// A job has the number of its check run, and another App's check run is no job.
	log, err := g.api.tail(ctx, g.repo+"/actions/jobs/"+build.job+"/logs", limit)
	if len(log) > 0 || err != nil && !errors.Is(err, ErrAccess) {
		return log, err
	}
	path := g.repo + "/check-runs/" + build.job
	run, err := call[githubRun](ctx, g.api, http.MethodGet, path, nil)
	if errors.Is(err, ErrNotFound) || answered(err).status == http.StatusForbidden {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	annotations, err := call[[]struct {
		Path, Message string
		Line          int    `json:"start_line"`
		Level         string `json:"annotation_level"`
	}](ctx, g.api, http.MethodGet, path+"/annotations?per_page=100", nil)
	if err != nil {
		return nil, err
	}
	var report []byte
	for _, part := range []string{run.Output.Title, run.Output.Summary, run.Output.Text} {
		if part = strings.TrimSpace(part); part != "" {
			report = fmt.Appendln(report, part)
		}
	}
	for _, a := range annotations {
		report = fmt.Appendf(report, "%s:%d: %s: %s\n", a.Path, a.Line, a.Level, a.Message)
	}
	return report[max(len(report)-limit, 0):], nil
}
