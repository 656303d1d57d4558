package publish

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// maxFailedBuilds are reported. More of them seldom have another cause.
	maxFailedBuilds = 4
	maxBuildLog     = 256 << 10
	maxBuildDetail  = 2 << 10
)

// readBuilds reports the required builds that have failed on the lane's commit.
func (f *follower) readBuilds(ctx context.Context) error {
	if f.look.Head != f.task.Commit {
		return nil
	}
	builds, err := f.Forge.Builds(ctx, f.task.Commit, f.target.Name)
	if err != nil {
		f.hold(true, "its builds cannot be read")
		return f.excuse("reading the builds", err)
	}
	var without []forge.Build
	for _, build := range builds {
		f.hold(build.Required && build.State != forge.Success, "the required build "+build.Name+" has not passed")
		if !build.Required || build.State != forge.Failure || len(f.look.Failed) == maxFailedBuilds {
			continue
		}
		if len(f.look.Failed) == 0 {
			if without, err = f.buildsWithout(ctx); err != nil {
				return err
			}
		}
		failed, err := f.failure(ctx, build, without)
		if err != nil {
			return err
		}
		f.look.Failed = append(f.look.Failed, failed)
	}
	return nil
}

// buildsWithout lists the builds of the base and of the target's tip, since a forge may build the two merged.
func (f *follower) buildsWithout(ctx context.Context) (all []forge.Build, _ error) {
	for _, commit := range slices.Compact(append(slices.Clone(f.Work.Foundations()), f.target.Tip)) {
		builds, err := f.Forge.Builds(ctx, commit, f.target.Name)
		if err != nil {
			return nil, &ForgeError{"reading the base's builds", err}
		}
		all = append(all, builds...)
	}
	return all, nil
}

func (f *follower) failure(ctx context.Context, build forge.Build, without []forge.Build) (failed protocol.FailedBuild, err error) {
	log, err := f.log(ctx, build)
	if err != nil {
		return failed, err
	}
	failed = protocol.FailedBuild{Name: text.Line(f.Redact(build.Name), 128), Detail: text.Head(f.Redact(build.Summary), maxBuildDetail)}
	if log != "" {
		redacted := []byte(f.Redact(log))
		failed.Detail = text.Head(output.Excerpt("", redacted), maxBuildDetail)
		if failed.Log, err = f.Store(ctx, fmt.Sprintf("build-%d.log", len(f.look.Failed)+1), redacted); err != nil {
			return failed, err
		}
	}
	for _, other := range without {
		if other.Name == build.Name && other.State == forge.Failure && !failed.OnBase {
			otherLog, err := f.log(ctx, other)
			if err != nil {
				return failed, err
			}
			failed.OnBase = way(build, log) == way(other, otherLog)
		}
	}
	return failed, nil
}

var (
	// stamp starts each line of a runner's log, and would hide what the line is.
	stamp = regexp.MustCompile(`(?m)^\x{feff}?\d{4}-\d\d-\d\dT[\d:.]+Z (?:\d\d[OE][ +])?`)
	// serial is a commit, a runner or a job, which differ between two runs that fail alike.
	serial = regexp.MustCompile(`\b[0-9a-f]{7,}(?:-[0-9a-f]{4,})*\b`)
)

func (f *follower) log(ctx context.Context, build forge.Build) (string, error) {
	log, err := f.Forge.BuildLog(ctx, build, maxBuildLog)
	return stamp.ReplaceAllString(text.Valid(string(log)), ""), f.excuse("reading the log of "+build.Name, err)
}

// way is the same for two builds that failed in the same way, as far as the forge tells.
func way(build forge.Build, log string) string {
	if log == "" {
		log = build.Summary
	}
	return output.Fingerprint("", nil, serial.ReplaceAll([]byte(output.Excerpt("", []byte(log))), nil))
}
