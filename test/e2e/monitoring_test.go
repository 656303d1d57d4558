//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
	"github.com/lanekeeper/lanekeeper/test/monitoring"
)

// ofChanges starts the names of the series that need a forge. test/monitoring runs their queries.
const ofChanges = "lanekeeper_change"

// span is the least and the most that a value may be.
type span [2]float64

func exactly(value float64) span { return span{value - 1e-9, value + 1e-9} }

// readings are what a panel shows, by legend.
type readings = map[string]span

func one(value float64) readings { return readings{"": exactly(value)} }

func TestEveryPanelAndAlertTellsTheTruthAboutRealLanes(t *testing.T) {
	w := fixture.New(t)
	prometheus := w.Prometheus(monitoring.Read[corev1.Service](t, "service.yaml"))
	want := playForTheDashboard(t, w)

	var faults []string
	defer func() {
		if len(faults) > 0 {
			t.Error(strings.Join(faults, "\n"))
		}
	}()
	fixture.Eventually(t, "the dashboard and the alerts to be right", func() bool {
		faults = slices.Concat(dashboardFaults(t, prometheus, w.Namespace, want), alertFaults(t, prometheus, w.Namespace))
		return len(faults) == 0
	})
}

// playForTheDashboard makes each thing happen that a panel shows, and returns what each must show.
func playForTheDashboard(t *testing.T, w *fixture.Workspace) map[string]readings {
	began, lead := time.Now(), w.Reviewer("lead")
	w.Grant(lead, "bypass", "checks", "moody")

	slow := w.Repository(readme).Contract().Check("slow", `sleep 31`).Apply().Lane("slow").Create()
	flaky := w.Repository(readme).Contract().Attempts(1).Review("lead").
		Check("moody", `test ! -e done.txt || uname -n | grep -e -3-verify`, func(c *v1alpha1.Check) { c.Bypassable = true }).Apply().
		Lane("flaky").Create()
	model := w.Model("vendor", playing(modelserver.Step{Text: "Yes.", Usage: modelserver.Usage{Input: 100, CacheRead: 1000, Output: 50}}))
	contract := modelContract(w, model, v1alpha1.ModelAPIMessages, `
		case $LANE_ATTEMPT in
		1) ask; /lanekeeper/runner coach write frozen.txt || touch frozen.txt ;;
		*) rm -f frozen.txt; echo "$LANE_ATTEMPT" >work.txt ;;
		esac`).
		Forbid(v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"frozen.txt"}, Reason: "It is frozen."}).
		Check("lint", `true`, fixture.Inputs("README.md")).Review("lead")
	contract.Spec.Pace.MaxAwaitingReview = 1
	work := contract.Apply().Lane("work").Create()

	refused := contract.Lane("refused").Scope("frozen.txt")
	expect.Error(t, refused.CreateAs(w.Requester), "POLICY_DENIED")
	_, err := w.Requester.Pipe(toJSON(t, refused.AgentLane), "create", "--dry-run=server", "--filename=-")
	expect.Error(t, err, "POLICY_DENIED")

	flaky.AwaitReason("AwaitingSignOff")
	expect.NoError(t, flaky.Annotate(w.Requester, v1alpha1.AnnotationVerify, "1"))
	work.AwaitReason("AwaitingSignOff")
	expect.NoError(t, work.Reject(lead, "lead", "Once more."))
	flaky.AwaitBlocked("AttemptsExhausted")
	expect.NoError(t, flaky.Annotate(lead, v1alpha1.AnnotationBypassPrefix+"moody", flaky.Status.Revision+" It is flaky."))
	flaky.AwaitReason("AwaitingSignOff")
	work.AwaitReason("AwaitingSignOff")
	queued := contract.Lane("queued").Create().AwaitReason("ReviewQueueFull")
	contract.Lane("dropped").Create().AwaitReason("ReviewQueueFull").Cancel("It is not needed.")
	slow.AwaitPublished()
	contract.Lane("stranded").DependsOn("dropped").Create().AwaitBlocked("DependencyFailed")

	// On a slow machine, more than one verification is slow.
	var verifications, overdue, longest float64
	for _, run := range slices.Concat(slow.Status.History, flaky.Status.History, work.Status.History) {
		if took := run.EndTime.Sub(run.StartTime.Time).Seconds(); run.Step == v1alpha1.StepVerify {
			if verifications, longest = verifications+1, max(longest, took); took > 30 {
				overdue++
			}
		}
	}
	waitOf := func(lane *fixture.Lane) readings {
		waited := time.Since(lane.Status.WaitSince.Time)
		return readings{"": {waited.Seconds(), (waited + 5*time.Minute).Seconds()}} // it goes on while the test waits for a scrape
	}
	some, rule := span{0, time.Since(began).Seconds() + 1}, contract.Name+"/frozen"
	results, reused := map[v1alpha1.Result]float64{}, 0.0
	var evidence v1alpha1.EvidenceList
	expect.NoError(t, w.Client.List(t.Context(), &evidence, client.InNamespace(w.Namespace)))
	for _, e := range evidence.Items {
		if results[e.Spec.Result]++; e.Spec.ReusedFrom != "" {
			reused++
		}
	}
	expect.Alike(t, "whether lint was reused", work.ExpectResults("lint", passed, passed)[1].Spec.ReusedFrom != "", true)

	return map[string]readings{
		"Under way": one(3), "Blocked": one(1), "Awaiting sign-off": one(2), "Queued": one(1), "Awaiting merge": one(0),
		"Longest wait for sign-off": waitOf(flaky),
		"Longest wait in the queue": waitOf(queued),
		"Lanes by phase": {
			"Pending": exactly(1), "Planning": exactly(0), "Acting": exactly(0), "Verifying": exactly(0),
			"Reviewing": exactly(2), "Publishing": exactly(0), "Blocked": exactly(1),
		},
		"Lanes that ended":   {"Succeeded": exactly(1), "Cancelled": exactly(1)},
		"Mean time in phase": {"Pending": some, "Acting": some, "Verifying": {31 / verifications, some[1]}, "Reviewing": some, "Publishing": some, "Blocked": some},
		"Mean wait":          {"queue": some, "review": some},

		"Results": one(float64(len(evidence.Items))), "Reused": one(reused / float64(len(evidence.Items))),
		"Flaky results": one(1), "Verifications": one(verifications), "Verifications over 30 s": one(overdue),
		"Verification, 90th percentile": {"": {30, 4 * longest}},
		"Evidence by result":            {"Passed": exactly(results[passed]), "Failed": exactly(3), "Bypassed": exactly(1)},
		"Checks that did not pass":      {"policy Failed": exactly(1), "moody Failed": exactly(1), "signoff/lead Failed": exactly(1)},
		"Flaky checks":                  {"moody": exactly(1)},

		"Denials by rule": {rule + " (admission)": exactly(1), rule + " (hook)": exactly(1), rule + " (tree)": exactly(1)},
		"Bypasses":        {"moody": exactly(1)},

		"Tokens in the last hour": {"input": exactly(100), "cached": exactly(1000), "output": exactly(50)},
		"Cost in the last hour":   {w.Namespace: exactly(0.45)},
		"Cost by workspace":       {w.Namespace: exactly(0.45)},
	}
}

func dashboardFaults(t *testing.T, prometheus *fixture.Prometheus, workspace string, want map[string]readings) (faults []string) {
	dashboard := monitoring.Read[monitoring.Dashboard](t, "lanekeeper.json")
	variables := strings.NewReplacer("$workspace", workspace, "$__range", "86400s")
	unseen := maps.Clone(want)
	for _, panel := range dashboard.Panels {
		if len(panel.Targets) > 0 && strings.Contains(panel.Targets[0].Expr, ofChanges) {
			continue
		}
		got := map[string]float64{}
		for _, target := range panel.Targets {
			for _, point := range prometheus.Query(variables.Replace(target.Expr)) {
				legend := target.LegendFormat
				for label, value := range point.Labels {
					legend = strings.ReplaceAll(legend, "{{"+label+"}}", value)
				}
				got[legend] = point.Value
			}
		}
		within := func(value float64, s span) bool { return s[0] <= value && value <= s[1] }
		if len(panel.Targets) > 0 && len(got) == 0 || !maps.EqualFunc(got, want[panel.Title], within) {
			faults = append(faults, fmt.Sprintf("%s shows %v, want %v", panel.Title, got, want[panel.Title]))
		}
		delete(unseen, panel.Title)
	}
	for title := range unseen {
		faults = append(faults, "there is no panel "+title)
	}
	for _, variable := range dashboard.Templating.List {
		// label_values is Grafana's, and not PromQL.
		query := regexp.MustCompile(`^label_values\((\w+), (\w+)\)$`).ReplaceAllString(variable.Query, `$1{$2="`+workspace+`"}`)
		if variable.Type == "query" && len(prometheus.Query(query)) == 0 {
			faults = append(faults, variable.Query+" does not offer the workspace")
		}
	}
	return faults
}

func alertFaults(t *testing.T, prometheus *fixture.Prometheus, workspace string) (faults []string) {
	selectors := regexp.MustCompile(`\b(lanekeeper|leader|controller)_\w+(\{[^}]*\})?`)
	firing := []string{"LanekeeperCheckBypassed", "LanekeeperCheckFlaky"}
	if len(prometheus.Query(fmt.Sprintf(`sum(lanekeeper_slow_verifications_total{workspace=%q}) >= 5`, workspace))) > 0 {
		firing = append(firing, "LanekeeperVerificationsSlow")
	}
	for _, rule := range monitoring.ReadRules(t).All() {
		// Other tests cause alerts too, in their own workspaces or in none.
		fires := slices.ContainsFunc(prometheus.Query(rule.Expr), func(p fixture.Point) bool {
			return p.Labels["workspace"] == workspace || rule.Alert == "LanekeeperHasNoLeader"
		})
		if fires != slices.Contains(firing, rule.Alert) {
			faults = append(faults, fmt.Sprintf("whether %s fires: %t", rule.Alert, fires))
		}
		// An alert on series that do not exist would be quiet for ever. No run here ends in an error.
		for _, selector := range selectors.FindAllString(strings.ReplaceAll(rule.Expr, string(v1alpha1.ResultError), string(failed)), -1) {
			if len(prometheus.Query(selector)) == 0 && !strings.HasPrefix(selector, ofChanges) {
				faults = append(faults, fmt.Sprintf("%s reads %s, and there is none", rule.Alert, selector))
			}
		}
	}
	return faults
}
