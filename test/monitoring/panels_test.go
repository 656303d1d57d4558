package monitoring

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/metrics"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func TestThePanelsOnPullRequests(t *testing.T) {
	promtool := testenv.RequireTool(t, "promtool")
	run := test{Interval: "1m"}
	add := func(metric metrics.Metric, labels string, value int) {
		run.Input = append(run.Input,
			input{fmt.Sprintf(`%s{workspace="shop",%s}`, metric, labels), fmt.Sprintf("_x100 %dx30", value)},
			input{fmt.Sprintf(`%s{workspace="other",%s}`, metric, labels), "_x100 99x30"})
	}
	for outcome, n := range map[string]int{"Merged": 5, "MergedUnverified": 1, "Closed": 1, "Abandoned": 1, "NotOpened": 4} {
		add(metrics.Changes, fmt.Sprintf("outcome=%q", outcome), n)
		add(metrics.ChangeCost, fmt.Sprintf("outcome=%q", outcome), 2*n)
	}
	add(metrics.ChangeRounds+"_sum", "", 9)
	add(metrics.ChangeRounds+"_count", "", 6)
	add(metrics.WaitingLanes, `wait="merge"`, 3)
	want := map[string]float64{"Awaiting merge": 3, "Merge rate": 0.75, "Rounds of review": 1.5, "Cost per merged change": 4, "Merged unverified": 1}

	variables := strings.NewReplacer("$workspace", "shop", "$__range", "1h")
	for _, panel := range Read[Dashboard](t, "lanekeeper.json").Panels {
		if value, ok := want[panel.Title]; ok {
			run.Queries = append(run.Queries, queryTest{"120m", variables.Replace(panel.Targets[0].Expr), []sample{{"{}", value}}})
		}
	}
	expect.Alike(t, "panels", len(run.Queries), len(want))
	cmd := exec.CommandContext(t.Context(), promtool, "test", "rules", "tests.json")
	cmd.Dir = t.TempDir()
	expect.NoError(t, write(cmd.Dir, "tests.json", testFile{Tests: []test{run}}))
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

type (
	queryTest struct {
		Time string   `json:"eval_time"`
		Expr string   `json:"expr"`
		Want []sample `json:"exp_samples"`
	}
	sample struct {
		Labels string  `json:"labels"`
		Value  float64 `json:"value"`
	}
)
