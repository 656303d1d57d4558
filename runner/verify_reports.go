package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/coverage"
	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// maxReportSize bounds a check's coverage report, and its JUnit reports together.
const maxReportSize = 64 << 20

// reports are the files that one check writes. The warden never opens them,
// because a link among them could lead to its token. One that cannot be read
// changes no verdict here, and leaves a line in the log.
type reports struct {
	box   *sandbox.Sandbox
	check protocol.ResolvedCheck
	log   io.Writer
	// usual are the JUnit reports that its runner writes unasked. They only say which tests ran.
	usual []string
}

// clear removes what could pass for the check's reports, and says whether it could.
func (r reports) clear(ctx context.Context) bool {
	paths, err := r.findJUnit(ctx)
	if r.check.Coverage != "" {
		paths = append(paths, r.check.Coverage)
	}
	for i := range paths {
		paths[i] = inCheckout(paths[i])
	}
	if err == nil && len(paths) > 0 {
		err = r.box.Remove(ctx, paths)
	}
	if err != nil {
		r.note("no report will be read, because old ones could not be removed: " + err.Error())
	}
	return err == nil
}

func (r reports) coverage(ctx context.Context) *protocol.Coverage {
	if r.check.Coverage == "" {
		return nil
	}
	var measured protocol.Coverage
	data, err := r.box.ReadWhole(ctx, sandbox.Whole{Path: inCheckout(r.check.Coverage), Limit: maxReportSize})
	if err == nil {
		measured, err = coverage.Parse(data)
	}
	if err != nil {
		r.note(fmt.Sprintf("no coverage from %s: %v", r.check.Coverage, err))
		return nil
	}
	r.note(fmt.Sprintf("%s covers %d of %d", r.check.Coverage, measured.Covered, measured.Total))
	return &measured
}

// junit returns the reports that could be read, and the failures in those that the contract names.
func (r reports) junit(ctx context.Context) (files [][]byte, all []junit.Failure) {
	paths, err := r.findJUnit(ctx)
	if err != nil {
		r.note("no JUnit report was read: " + err.Error())
	} else if len(paths) == 0 && len(r.check.JUnit) > 0 {
		r.note("the command wrote no JUnit report at " + strings.Join(r.check.JUnit, ", "))
	}
	room := maxReportSize
	for _, file := range paths {
		var failures []junit.Failure
		data, err := r.box.ReadWhole(ctx, sandbox.Whole{Path: inCheckout(file), Limit: room})
		if room -= len(data); err == nil && len(r.check.JUnit) > 0 {
			failures, err = junit.Failures(data)
		}
		if err != nil {
			r.note(fmt.Sprintf("no tests from %s: %v", file, err))
			continue
		}
		files, all = append(files, data), append(all, failures...)
	}
	return files, all
}

func (r reports) findJUnit(ctx context.Context) ([]string, error) {
	patterns := r.check.JUnit
	if len(patterns) == 0 {
		patterns = r.usual
	}
	if len(patterns) == 0 {
		return nil, nil
	}
	return r.box.Find(ctx, sandbox.Search{Dir: protocol.WorkspaceDir, Patterns: patterns})
}

func (r reports) note(line string) { fmt.Fprintln(r.log, "[lanekeeper]", text.Line(line, 1024)) }

func inCheckout(file string) string { return path.Join(protocol.WorkspaceDir, file) }

// redactFailures sorts them, and redacts those that a summary can show. The rest only enter a hash.
func (w *warden) redactFailures(failures []junit.Failure) []junit.Failure {
	slices.SortFunc(failures, func(a, b junit.Failure) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Message, b.Message))
	})
	for i, f := range failures[:min(len(failures), output.ShownFailures)] {
		failures[i] = junit.Failure{Name: w.redactString(f.Name), Message: w.redactString(f.Message)}
	}
	return failures
}
