package monitoring

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

type labels = map[string]string

// series maps each to its values, a minute apart, in promtool's notation.
type series = map[string]string

// scenario is an alert at some minute. It is quiet if firing is nil.
type scenario struct {
	alert, name string
	series      series
	minute      int
	firing      labels
}

func scenarios() []scenario {
	const (
		leader  = `leader_election_master_status{name="lanekeeper-manager",pod="%s"}`
		errored = `controller_runtime_reconcile_errors_total{controller="agentlane"}`
	)
	a, b := fmt.Sprintf(leader, "a"), fmt.Sprintf(leader, "b")
	shop, lint := labels{"workspace": "shop"}, labels{"workspace": "shop", "check": "lint"}
	return slices.Concat(
		[]scenario{
			{"LanekeeperHasNoLeader", "both stand by", series{a: "0x10", b: "0x10"}, 10, labels{}},
			{"LanekeeperHasNoLeader", "nothing is scraped", series{a: "1 1 stale"}, 10, labels{}},
			{"LanekeeperHasNoLeader", "one leads", series{a: "1x10", b: "0x10"}, 10, nil},
			{"LanekeeperHasNoLeader", "the lead is changing", series{a: "1x7 stale", b: "0x10"}, 10, nil},
			{"LanekeeperReconcileErrors", "they go on", series{errored: "0+1x30"}, 30, labels{}},
			{"LanekeeperReconcileErrors", "there was one", series{errored: "0x27 1 1 1"}, 30, nil},
			{"LanekeeperNoAnswers", "failures are answers", series{`lanekeeper_evidence_total{workspace="shop",result="Failed"}`: "0+1x30"}, 30, nil},
			{"LanekeeperMergedUnverified", "they were verified", series{`lanekeeper_changes_total{workspace="shop",outcome="Merged"}`: "0+1x30"}, 30, nil},
		},
		rises("LanekeeperMergedUnverified", `lanekeeper_changes_total{workspace="shop",outcome="MergedUnverified",pod="%s"}`, 1, shop),
		rises("LanekeeperLaneUnsealed", `lanekeeper_unsealed_lanes_total{pod="%s"}`, 1, labels{}),
		rises("LanekeeperCheckBypassed", `lanekeeper_bypasses_total{workspace="shop",check="lint",pod="%s"}`, 1, lint),
		rises("LanekeeperCheckFlaky", `lanekeeper_flaky_checks_total{workspace="shop",check="lint",pod="%s"}`, 1, lint),
		rises("LanekeeperNoAnswers", `lanekeeper_evidence_total{workspace="shop",check="lint",result="Error",pod="%s"}`, 3, shop),
		rises("LanekeeperVerificationsSlow", `lanekeeper_slow_verifications_total{workspace="shop",pod="%s"}`, 5, shop),
		exceeds("LanekeeperLaneBlocked", `lanekeeper_longest_phase_seconds{workspace="shop",phase="%s",pod="%s"}`, "Blocked", "Reviewing", 3600),
		exceeds("LanekeeperQueueSlow", `lanekeeper_longest_wait_seconds{workspace="shop",wait="%s",pod="%s"}`, "queue", "review", 3600),
		exceeds("LanekeeperReviewOverdue", `lanekeeper_longest_wait_seconds{workspace="shop",wait="%s",pod="%s"}`, "review", "approval", 86400))
}

// rises is for an alert on n events of a counter within an hour.
func rises(alert, counter string, n int, firing labels) []scenario {
	a, b := fmt.Sprintf(counter, "a"), fmt.Sprintf(counter, "b")
	return []scenario{
		{alert, "a series begins", series{a: fmt.Sprintf("_x100 %dx30", n)}, 120, firing},
		{alert, "an old series rises", series{a: fmt.Sprintf("7x100 %dx30", 7+n)}, 120, firing},
		{alert, "a new leader counts the last", series{a: fmt.Sprintf("_x80 %dx10 stale", n-1), b: "_x100 1x30"}, 120, firing},
		{alert, "the replica that counted is gone", series{a: fmt.Sprintf("_x80 %d stale", n)}, 120, firing},
		{alert, "one too few", series{a: fmt.Sprintf("_x100 %dx30", n-1)}, 120, nil},
		{alert, "it was over an hour ago", series{a: fmt.Sprintf("_x50 %dx80", n)}, 120, nil},
		{alert, "scrapes failed an hour ago", series{a: "7x50 stale _x20 7x60"}, 120, nil},
	}
}

// exceeds is for an alert on a gauge of one kind, and not of another.
func exceeds(alert, gauge, kind, other string, limit int) []scenario {
	a, b := fmt.Sprintf(gauge, kind, "a"), fmt.Sprintf(gauge, kind, "b")
	return []scenario{
		{alert, "over the limit", series{a: fmt.Sprint(limit + 1)}, 1, labels{"workspace": "shop"}},
		{alert, "at the limit, by two replicas", series{a: fmt.Sprint(limit), b: fmt.Sprint(limit)}, 1, nil},
		{alert, "of another kind", series{fmt.Sprintf(gauge, other, "a"): fmt.Sprint(limit + 1)}, 1, nil},
	}
}

func TestEachAlertFiresAndKeepsQuiet(t *testing.T) {
	promtool, rules := testenv.RequireTool(t, "promtool"), ReadRules(t)
	table := manual.Block(t, "alerts")
	file := testFile{RuleFiles: []string{"rules.json"}}
	for _, rule := range rules.All() {
		outcomes := map[bool]bool{}
		for _, s := range scenarios() {
			if s.alert == rule.Alert {
				file.Tests, outcomes[s.firing != nil] = append(file.Tests, s.test(rule)), true
			}
		}
		if len(outcomes) < 2 {
			t.Errorf("%s is not tested both ways", rule.Alert)
		}
		if row := fmt.Sprintf("| `%s` | %s |", rule.Alert, rule.Labels["severity"]); !strings.Contains(table, row) {
			t.Errorf("the manual's table of alerts lacks %s", row)
		}
	}

	cmd := exec.CommandContext(t.Context(), promtool, "test", "rules", "tests.json")
	cmd.Dir = t.TempDir()
	expect.NoError(t, errors.Join(write(cmd.Dir, "rules.json", rules), write(cmd.Dir, "tests.json", file)))
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

// The parts of promtool's test file.
type (
	testFile struct {
		RuleFiles []string `json:"rule_files"`
		Tests     []test   `json:"tests"`
	}
	test struct {
		Name     string      `json:"name"`
		Interval string      `json:"interval"`
		Input    []input     `json:"input_series"`
		Alerts   []alertTest `json:"alert_rule_test"`
		Queries  []queryTest `json:"promql_expr_test"`
	}
	input struct {
		Series string `json:"series"`
		Values string `json:"values"`
	}
	alertTest struct {
		Time  string  `json:"eval_time"`
		Alert string  `json:"alertname"`
		Want  []alert `json:"exp_alerts"`
	}
	alert struct {
		Labels      labels `json:"exp_labels"`
		Annotations labels `json:"exp_annotations"`
	}
)

// test expects every label that the rule's annotations name to be filled in.
func (s scenario) test(rule Rule) test {
	check := alertTest{Time: fmt.Sprint(s.minute, "m"), Alert: s.alert}
	if s.firing != nil {
		want := alert{maps.Clone(rule.Labels), maps.Clone(rule.Annotations)}
		for label, value := range s.firing {
			want.Labels[label] = value
			want.Annotations["description"] = strings.ReplaceAll(want.Annotations["description"], "{{ $labels."+label+" }}", value)
		}
		check.Want = []alert{want}
	}
	result := test{Name: s.name, Interval: "1m", Alerts: []alertTest{check}}
	for name, values := range s.series {
		result.Input = append(result.Input, input{name, values})
	}
	return result
}

func write[T Rules | testFile](dir, name string, content T) error {
	data, err := json.Marshal(content)
	return errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o600))
}
