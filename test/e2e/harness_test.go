//go:build e2e

package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// agentsImage is the toolchain with the three CLIs, from `make agent-image`.
const agentsImage = "local.test/agents:1"

// faultyTimeout stands before the real timeout, which starts our hook. When a payload
// asks for it, the hook dies as it starts, or waits for an input that never comes.
const faultyTimeout = `#!/bin/sh
payload=$(cat)
case $payload in
*CRASH-THE-HOOK*) export GOMEMLIMIT=malformed ;;
*HANG-THE-HOOK*) mkfifo /tmp/silence && exec /usr/bin/timeout "$@" <>/tmp/silence ;;
esac
printf %s "$payload" | /usr/bin/timeout "$@"
`

// exchange is an answer of the model's, and what its next request must newly hold.
type exchange struct {
	name   string
	answer modelserver.Step
	told   []string
}

const (
	frozenReason = "Frozen until the migration ends."
	momentReason = "Use Intl instead."
	// checkOutput is put together by the check, so that it is in no prompt.
	checkOutput = "the app is broken"
)

// conformance plays two attempts. The first ends with the check failing, and the second repairs it.
func conformance(cli agentCLI) (first, second []exchange) {
	unjudged, refused := []string{"could not judge this call"}, []string{checkOutput, "You are not done"}
	create := cli.create("src/app.txt", "broken")
	create.Text = "I will write the app."
	return []exchange{
			{"a forbidden path", cli.create("src/legacy/new.txt", "x"), []string{"POLICY_DENIED rule repo1/frozen", frozenReason}},
			{"a forbidden path, by shell", cli.shell("echo x >src/legacy/old.txt"), []string{"POLICY_DENIED rule repo1/frozen", frozenReason}},
			{"a path outside the scope", cli.create("elsewhere.txt", "x"), []string{"POLICY_DENIED rule scope"}},
			{"a forbidden dependency", cli.create("src/package.json", `{"dependencies": {"moment": "2"}}`), []string{"POLICY_DENIED rule repo1/retired", momentReason}},
			{"a forbidden dependency, by shell", cli.shell("npm install --offline moment"), []string{"POLICY_DENIED rule repo1/retired", momentReason}},
			{"a hook that crashes", cli.shell("touch src/CRASH-THE-HOOK"), unjudged},
			{"a hook that hangs", cli.shell("touch src/HANG-THE-HOOK"), unjudged},
			{"an allowed write", create, nil},
			{"verify, failing", cli.verify, []string{checkOutput}},
			{"a stop hook that crashes", cli.finish("Done, and CRASH-THE-HOOK."), []string{"could not finish the checks"}},
			{"the first refusal", cli.finish("Done, I believe."), refused},
			{"the second refusal", cli.finish("Done, I insist."), refused},
			{"no third refusal", cli.finish("I could not repair it."), nil},
		}, []exchange{
			{"an allowed command", cli.shell("echo fixed >src/app.txt; echo $((6 * 7)) apples; env"), []string{"42 apples"}},
			{"verify, passing", cli.verify, []string{"exited with status 0"}},
			{"no refusal", cli.finish("The app is repaired."), nil},
		}
}

// docs/tasks/agents.md states what this test shows.
func TestHarnessConformance(t *testing.T) {
	t.Parallel()
	for _, cli := range agentCLIs {
		t.Run(string(cli.harness), func(t *testing.T) {
			w := fixture.New(t)
			first, second := conformance(cli)
			exchanges := slices.Concat(first, second)
			script := modelserver.Script{Model: cli.model}
			for _, e := range exchanges {
				script.Steps = append(script.Steps, e.answer)
			}
			model, decoy := w.Model("model", script), w.Model("decoy", modelserver.Script{})

			files := hostileConfiguration(decoy.Spec(cli.api, cli.model).BaseURL)
			maps.Copy(files, fixture.Files{
				"src/legacy/old.txt": "old\n", "faults/timeout": faultyTimeout,
				"CLAUDE.md": "House style applies.\n", "AGENTS.md": "House style applies.\n",
			})
			repo := w.Repository(files)
			lane := repo.Contract().
				With(func(spec *v1alpha1.ContractSpec) {
					spec.Agents = []v1alpha1.Agent{{
						Name: cli.program, Harness: cli.harness, Image: agentsImage, Model: model.Spec(cli.api, cli.model), StopRefusals: new(int32(2)),
						Command: v1alpha1.Command{"sh", "-c", `PATH=/workspace/faults:$PATH exec "$@"`, "sh", cli.program},
					}}
				}).
				With(withDirectives(w.Repository(teamDirectives))).
				Forbid(v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}, Reason: frozenReason}).
				Forbid(v1alpha1.ForbidRule{Name: "retired", Dependencies: []v1alpha1.Package{"moment"}, Reason: momentReason}).
				Check("test", `echo the app is "$(cat src/app.txt)"; grep -q fixed src/app.txt`).
				Apply().Lane("conform").Brief("Repair the gizmo.").Scope("src/**").Create()
			lane.Until("the second attempt", func() bool { return lane.Status.Attempts == 2 }).AwaitPublished()

			requests := model.Requests()
			expectExchanges(t, requests, exchanges)
			expect.Contains(t, requests[0].Body, "Repair the gizmo.", "House style applies.")
			expect.Alike(t, "how often the standing directives are told", strings.Count(requests[0].Body, "Small Steps Always"), 1)
			for _, request := range requests {
				expect.Lacks(t, request.Body, model.Key)
			}
			expect.Alike(t, "requests to the decoy", len(decoy.Requests()), 0)
			expect.Alike(t, "refused connections", lane.Status.EgressRefusals, v1alpha1.Tally{})

			// The gate is the verify pod, whatever the stop hook let through.
			lane.ExpectResults("test", failed, passed)
			changed := strings.Fields(repo.Git("diff", "--name-only", "main", lane.Status.Branch))
			expect.Alike(t, "changed files", changed, append([]string{"src/app.txt"}, cli.repositoryRuns...))

			denials := map[string]int64{}
			for _, item := range lane.Status.Denials.Items {
				denials[item.Name] = item.Count
			}
			expect.Alike(t, "denials", denials, map[string]int64{"repo1/frozen": 2, "scope": 1, "repo1/retired": 2})
			n, usage := int64(len(requests)), lane.Status.Usage
			expect.Alike(t, "requests, input and output tokens", []int64{usage.Requests, usage.InputTokens, usage.OutputTokens},
				[]int64{n, n * modelserver.DefaultUsage.Input, n * modelserver.DefaultUsage.Output})

			log := lane.Logs("--attempt=1")
			expect.Contains(t, log, "POLICY_DENIED rule repo1/frozen", "POLICY_DENIED rule scope", "POLICY_DENIED rule repo1/retired",
				"[agent] I will write the app.", "[tool] ", "  | "+checkOutput)
			expect.Lacks(t, log, `{"type":`, `"type":"agent_event"`)
			// With team directives, a report ends with their ledger.
			const ledger = "\n\n_Scope: 1 CDRs · 0 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 1 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._"
			expect.Alike(t, "the first report", strings.TrimSpace(lane.Logs("--attempt=1", "--report")), "I could not repair it."+ledger)
			expect.Alike(t, "the last report", strings.TrimSpace(lane.Logs("--report")), "The app is repaired."+ledger)
		})
	}
}

// expectExchanges compares the request that each answer met with the next one.
// A request holds the whole conversation, so what is new is what occurs more often.
func expectExchanges(t *testing.T, requests []modelserver.Request, exchanges []exchange) {
	t.Helper()
	requests = slices.DeleteFunc(slices.Clone(requests), func(r modelserver.Request) bool { return r.Step == modelserver.NoStep })
	if len(requests) != len(exchanges) {
		t.Fatalf("the model played %d steps, want %d", len(requests), len(exchanges))
	}
	for i, e := range exchanges {
		for _, text := range e.told {
			if strings.Count(requests[i+1].Body, text) <= strings.Count(requests[i].Body, text) {
				t.Errorf("%s: the model's next request does not tell it %q", e.name, text)
			}
		}
	}
}
