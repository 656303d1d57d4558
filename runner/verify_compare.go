package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// compare runs a check with the base's tests, and reports what the change has moved.
// It passes whatever it finds: that is for a person to judge, and not for the agent to repair.
func (w *warden) compare(ctx context.Context, result *protocol.CheckResult, summary *output.Summary, log *output.Log) (err error) {
	task := w.Baseline.Comparison
	if w.Work.Tree, err = w.bar.TreeOf(ctx, task.Trial); err != nil {
		return err
	}
	own := output.NewLog()
	t, err := w.tryTask(ctx, judge.Compares(w.bar.Trials(), w.Baseline.Check.Name), own)
	if err != nil {
		return err
	}
	onChange, err := w.getRoster(ctx, task.OnChange)
	if err != nil {
		return err
	}
	ran := w.redactRoster(t.ran) // as the other was stored
	moved, diff := w.bar.Conclude(task.Trial, judge.Outcome{Passed: t.passed, Ran: ran, Out: string(t.out)}, onChange)

	var lines strings.Builder
	for i, m := range moved {
		moved[i].File, moved[i].Test, moved[i].What = w.redactString(m.File), w.redactString(m.Test), w.redactString(m.What)
		fmt.Fprintf(&lines, "- %s\n", text.Line(moved[i].String(), 512))
	}
	result.Image, result.Moved = t.image, judge.Fit(moved)
	summary.Passed, summary.Story = true, "found that the base's tests still run and hold"
	if len(moved) > 0 {
		summary.Story = "found " + text.Count(len(moved), "thing") + " for a person to see"
		summary.Finding = w.redactString(diff)
		fmt.Fprintf(log, "%s\n%s\n", &lines, diff)
	} else if !t.passed {
		summary.Story = "found nothing for a person to see, although the check " + t.story
	}
	_, err = log.Write(own.Bytes())
	return err
}

// redactRoster redacts all names at once, a line each.
func (w *warden) redactRoster(ran roster.Roster) roster.Roster {
	for _, names := range []*[]string{&ran.Passed, &ran.Failed, &ran.Skipped, &ran.Silent} {
		if len(*names) > 0 {
			*names = strings.Split(w.redactString(strings.Join(*names, "\n")), "\n")
		}
	}
	return ran
}

func (w *warden) putRoster(ctx context.Context, check string, ran roster.Roster) (*protocol.Artifact, error) {
	data, err := json.Marshal(w.redactRoster(ran))
	if err != nil {
		return nil, err
	}
	return w.put(ctx, "tests-"+check+".json", data)
}

func (w *warden) getRoster(ctx context.Context, stored protocol.Artifact) (ran roster.Roster, err error) {
	data, err := w.store.Read(ctx, stored, protocol.MaxArtifactSize)
	if err == nil {
		err = json.Unmarshal(data, &ran)
	}
	return ran, err
}
