//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// modelContract has a Custom agent whose script can call "ask [MODEL [ROUTE]]". At its
// prices, an answer with modelserver.DefaultUsage, which is 110 tokens, costs 0.15.
func modelContract(w *fixture.Workspace, model *fixture.Model, api v1alpha1.ModelAPI, script string) *fixture.Contract {
	route := map[v1alpha1.ModelAPI]string{
		v1alpha1.ModelAPIMessages: "/v1/messages", v1alpha1.ModelAPIResponses: "/responses", v1alpha1.ModelAPIChat: "/chat/completions",
	}[api]
	contract := w.Repository(readme).Contract().Agent(`
		ask() {
			curl -sS --fail-with-body -H 'Authorization: Bearer own' "$LANE_MODEL_URL${2:-` + route + `}" \
				-d '{"model":"'"${1:-$LANE_MODEL}"'","stream":true}'
		}
		` + script)
	contract.Spec.Agents[0].Model = model.Spec(api, "scripted")
	contract.Spec.Agents[0].Model.Prices = &v1alpha1.Prices{Input: "1000", Output: "5000", CacheRead: "100"}
	return contract
}

func playing(steps ...modelserver.Step) modelserver.Script {
	return modelserver.Script{Toolless: true, Steps: steps}
}

func modelUsage(lane *fixture.Lane) v1alpha1.Usage {
	usage := lane.Status.Usage
	usage.Seconds = 0
	return usage
}

func TestModelUsageIsCountedAndOnlyTheContractsModelAnswers(t *testing.T) {
	w := fixture.New(t)
	model := w.Model("vendor", playing(
		modelserver.Step{Text: "First.", Usage: modelserver.Usage{Input: 100, CacheRead: 1000, CacheWrite: 200, Output: 50}},
		modelserver.Step{Status: 429, RetryAfter: "1"},
		modelserver.Step{Status: 503},
		modelserver.Step{Text: "Second."},
	))
	lane := modelContract(w, model, v1alpha1.ModelAPIMessages, `
		ask >first.txt
		ask larger >refused.txt || ask "" /v1/files >>refused.txt || true
		until [ -e "$HOME/go-on" ]; do sleep 0.2; done
		ask >second.txt`).Apply().Lane("usage").Create()

	first := v1alpha1.Usage{Requests: 1, InputTokens: 1300, CachedTokens: 1000, OutputTokens: 50, Cost: "0.65"}
	lane.Until("the usage of a running agent", func() bool { return modelUsage(lane) == first })
	w.Kubectl("exec", lane.Status.Run.Pod, "--container=sandbox", "--", "touch", "/home/lane/go-on")

	lane.AwaitPublished()
	expect.Alike(t, "usage", modelUsage(lane), v1alpha1.Usage{Requests: 2, InputTokens: 1400, CachedTokens: 1000, OutputTokens: 60, Cost: "0.80"})
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
	expect.Contains(t, lane.File("second.txt"), "event: message_stop")
	expect.Contains(t, lane.File("refused.txt"), `only the model \"scripted\"`, "only POST to the inference routes")
	requests := model.Requests()
	expect.Alike(t, "requests that reached the provider", len(requests), 4)
	for _, r := range requests {
		expect.Alike(t, "credentials", []string{r.Header.Get("X-Api-Key"), r.Header.Get("Authorization")}, []string{model.Key, ""})
	}
}

func TestModelBudgetsCutARunOffAndKeepItsWork(t *testing.T) {
	// Each budget ends with the third answer.
	for reason, c := range map[string]struct {
		api    v1alpha1.ModelAPI
		budget v1alpha1.Budget
	}{
		"TokensExhausted":   {v1alpha1.ModelAPIChat, v1alpha1.Budget{Tokens: 300}},
		"CostExhausted":     {v1alpha1.ModelAPIResponses, v1alpha1.Budget{Cost: "0.4"}},
		"RequestsExhausted": {v1alpha1.ModelAPIMessages, v1alpha1.Budget{Requests: 3}},
	} {
		t.Run(reason, func(t *testing.T) {
			w := fixture.New(t)
			model := w.Model("vendor", playing(modelserver.Step{Text: "More.", Repeat: true}))
			// The second attempt never ends by itself.
			contract := modelContract(w, model, c.api, `
				step() { ask && echo "attempt $LANE_ATTEMPT" >>steps.txt; }
				step
				if grep -q Finish "$LANE_PROMPT_FILE"; then touch finished
				elif [ "$LANE_ATTEMPT" != 1 ]; then while :; do step || sleep 1; done
				fi`).Check("finished", `ls; test -e finished`)
			contract.Spec.Budget = c.budget

			lane := contract.Apply().Lane("budget").Create().AwaitBlocked(reason)
			expect.Alike(t, "usage", modelUsage(lane), v1alpha1.Usage{Requests: 3, InputTokens: 300, OutputTokens: 30, Cost: "0.45"})
			expect.Alike(t, "requests that reached the provider", len(model.Requests()), 3)
			expect.Contains(t, lane.Runs(), "agent:Interrupted")
			expect.Contains(t, lane.Diff(), "+attempt 1\n+attempt 2\n+attempt 2\n")

			lane.Retry("Finish it.").AwaitPublished()
			expect.Alike(t, "steps", strings.Count(lane.File("steps.txt"), "attempt"), 4)
			expect.Alike(t, "requests after the retry", lane.Status.Usage.Requests, 4)
		})
	}
}

func TestModelFailuresCostNoAttempt(t *testing.T) {
	w := fixture.New(t)
	model := w.Model("vendor", modelserver.Script{Key: "rotated"})
	lane := modelContract(w, model, v1alpha1.ModelAPIResponses, `
		echo run >>runs.txt
		ask >answer.txt || sleep 3600`).Attempts(1).Apply().Lane("failures").Create()

	lane.AwaitBlocked("ModelAccessRefused", `Secret "vendor"`, "HTTP 401", "Incorrect API key")
	expect.Lacks(t, lane.Why().Message+lane.Logs()+lane.Diff(), model.Key)

	// The proxy asks once more when its patience ends, however long it was told to wait.
	down := modelserver.Step{Status: 503, RetryAfter: "3600"}
	model.Play(playing(down, down, modelserver.Step{Text: "Back."}))
	lane.Retry("The key is valid again.").AwaitPublished()
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Error agent:Error agent verify publish")
	expect.Alike(t, "attempts", lane.Status.Attempts, 1)
	expect.Alike(t, "the work of all three runs", lane.File("runs.txt"), "run\nrun\nrun")
	expect.Alike(t, "requests", lane.Status.Usage.Requests, 1)
}
