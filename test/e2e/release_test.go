//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
	"github.com/lanekeeper/lanekeeper/test/release"
)

// inFlight is what each lane that test/release/capture left unfinished has yet to do.
// Policy has come to look at the tests, so it is judged again wherever it had passed and nothing was pushed.
var inFlight = map[string]struct {
	// runs end after the upgrade, and calls are those that its agent then makes to the model.
	runs  string
	calls int64
	// unseen are the calls that its pod had made, and its status did not count yet.
	unseen int64
}{
	"pending":    {runs: "prepare agent verify publish", calls: 1},
	"planning":   {runs: "agent verify publish", calls: 1},
	"acting":     {runs: "agent verify publish"},
	"lost":       {runs: "agent:Error agent verify publish", calls: 1, unseen: 1},
	"blocked":    {runs: "prepare agent verify publish", calls: 1},
	"verifying":  {runs: "verify verify publish"},
	"external":   {runs: "verify publish"},
	"reviewing":  {runs: "verify publish"},
	"committee":  {runs: "verify publish"},
	"publishing": {runs: "publish:Interrupted verify publish"},
	"pushed":     {runs: "publish"},
}

func TestWhatAnEarlierReleaseStoredOpensAndItsLanesFinish(t *testing.T) {
	release.Each(t, "../release/testdata", func(t *testing.T, f release.Folder) {
		u := fixture.Restore(t, f)
		model := u.Model("model", modelserver.Script{
			Toolless: true, Steps: []modelserver.Step{{Text: "Go on.", Repeat: true}}, Topics: [][]string{{"cookies", "biscuit"}, {"change"}},
		})
		stored := map[string]fixture.Lane{}
		for name, lane := range u.Lanes {
			stored[name] = *lane
		}
		// Not a cleanup, by which time the test's context has ended.
		defer func() {
			for name := range inFlight {
				if lane := u.Lanes[name]; t.Failed() && lane.Refresh().Status.Phase != v1alpha1.PhaseSucceeded {
					lane.Explain()
				}
			}
		}()
		pushed := u.Lanes["pushed"].Repository().Git("rev-parse", "lanekeeper/"+u.Namespace+"/pushed")
		u.Start()

		expectSameAnswers(t, u, f)
		moved := decideAfterUpgrade(t, u)
		for name, want := range inFlight {
			before, lane := stored[name], u.Lanes[name].AwaitPublished()
			expect.Alike(t, name+": runs", lane.Runs(), strings.TrimSpace(before.Runs()+" "+want.runs))
			expect.Alike(t, name+": attempts", lane.Status.Attempts, 1)
			expect.Alike(t, name+": calls that reached the model", callsOf(model, name), want.calls)
			expect.Alike(t, name+": calls that it counts", lane.Status.Usage.Requests, before.Status.Usage.Requests+want.unseen+want.calls)
			expectEvidenceStillCounts(t, &before, lane)
		}
		expect.Alike(t, "the commit that was already pushed", u.Lanes["pushed"].Status.Commit, pushed)
		expect.Alike(t, "the base after a rebase", u.Lanes["blocked"].Status.BaseCommit, moved)
		expect.Alike(t, "the work before and after the question", u.Lanes["blocked"].File("blocked.txt"), "change 1\nchange 1")
		expect.Contains(t, u.Lanes["reviewing"].Trailers(), "signoff/security by security-reviewer", "signoff/lead by lead-reviewer", "devices by ")
		expectRecall(t, u)
		expectRecords(t, u, f, stored)
	})
}

// decideAfterUpgrade gives each lane that waits for a person what it waits for. It returns the commit that main moves to.
func decideAfterUpgrade(t *testing.T, u *fixture.Upgrade) (moved string) {
	lead, ci := u.Reviewer("lead"), u.CISystem("ci")
	u.Grant(ci, "attest", "checks", "devices")
	u.Grant(u.Requester, "signoff", "reviewers", "lead")
	for _, name := range []string{"planning", "reviewing", "committee"} {
		expect.Error(t, u.Lanes[name].SignOff(u.Requester, "lead"), "requested this lane")
		expect.NoError(t, u.Lanes[name].SignOff(lead, "lead"))
	}
	// By now the check is overdue, unless the capture was within the hour.
	external := u.Lanes["external"]
	expect.NoError(t, external.Attest(ci, "devices", passed, "All is well."))
	fixture.Eventually(t, "the attestation to count", func() bool { return external.Refresh().Requirement("devices").State == v1alpha1.StatePassed })
	expect.NoError(t, u.Lanes["published"].Annotate(u.Requester, v1alpha1.AnnotationVerify, "1"))

	// A new lane finds the release's snapshot of its base, unless main has moved by then.
	pending := u.Lanes["pending"]
	pending.Until("its base", func() bool { return pending.Status.BaseCommit != "" })
	blocked := u.Lanes["blocked"].AwaitBlocked("AgentAsked", "Which port is free?")
	moved = blocked.Repository().Commit("main", fixture.Files{"news.txt": "news\n"})
	u.Requester.Kubectl("annotate", "agentlane", blocked.Name, v1alpha1.AnnotationRetry+"=Take port 8443.", v1alpha1.AnnotationRebase+"=1")
	blocked.AwaitResumed()
	return moved
}

func callsOf(model *fixture.Model, lane string) (calls int64) {
	for _, request := range model.Requests() {
		var body struct{ User string }
		if json.Unmarshal([]byte(request.Body), &body) == nil && body.User == lane {
			calls++
		}
	}
	return calls
}

func expectEvidenceStillCounts(t *testing.T, before, after *fixture.Lane) {
	t.Helper()
	expect.Alike(t, after.Name+": UID", after.UID, before.UID)
	if before.Status.Revision != after.Status.Revision {
		return
	}
	for _, r := range before.Status.Requirements {
		if r.State == v1alpha1.StatePassed && r.Type != v1alpha1.EvidencePolicy {
			expect.Alike(t, after.Name+": the Evidence for "+r.Name, after.Requirement(r.Name).Evidence, r.Evidence)
		}
	}
}
