//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/release"
)

// expectSameAnswers asks the plugin, as a viewer, all that the release's plugin was asked.
func expectSameAnswers(t *testing.T, u *fixture.Upgrade, f release.Folder) {
	viewer := u.Person("viewer", fixture.Viewer)
	ask := func(args ...string) string {
		output, problem, exit := viewer.Start(args...).Wait()
		if exit != 0 {
			t.Errorf("%v: %s", args, problem)
		}
		return output
	}
	for _, answer := range release.List[release.Answer](t, f, release.AnswersFile) {
		switch output := ask(answer.Args...); answer.Args[0] {
		case "memory":
			// Lanes are ending meanwhile, and add to it.
			var before, now []protocol.Recollection
			expect.NoError(t, json.Unmarshal([]byte(answer.Output), &before))
			expect.NoError(t, json.Unmarshal([]byte(output), &now))
			expect.Alike(t, "memory", slices.DeleteFunc(now, func(r protocol.Recollection) bool { return !strings.Contains(answer.Output, r.ID) }), before)
		case "context":
			// The page around the prompt is the plugin's to change.
			_, prompt, _ := strings.Cut(answer.Output, "\nPrompt\n")
			prompt, _, _ = strings.Cut(prompt, "\nTools\n")
			expect.Contains(t, output, prompt, "signature verified", "Keep it small")
		default:
			expect.Alike(t, fmt.Sprint(answer.Args), output, answer.Output)
		}
	}

	expect.Alike(t, "the public keys", ask("audit", "keys"), f.Read(t, release.PublicKeysFile))
	for record, lane := range map[string]string{"published": "published", "failed": "failed", "deleted": "deleted", "stale": "bypassed"} {
		expect.Alike(t, "the record of "+lane, ask("audit", lane, "--output=json"), f.Read(t, release.RecordsDir, record+".json"))
	}
	commit := u.Lanes["published"].Status.Commit
	expect.Alike(t, "the record of a commit", ask("audit", "--commit="+commit, "--output=json"), f.Read(t, release.RecordsDir, "published.json"))
	expect.Alike(t, "contracts that are signed", strings.Count(u.Kubectl("get", "contracts"), "signed by"), 3)

	redelivered := u.Contracts["repo1"].Deliver(f.Path(release.EventFile), "101")
	if lane := u.Lanes[redelivered.Name]; lane == nil || lane.UID != redelivered.UID {
		t.Errorf("a redelivered event started the lane %s", redelivered.Name)
	}
}

// expectRecall looks at a lane whose context was built after the upgrade.
func expectRecall(t *testing.T, u *fixture.Upgrade) {
	const note = "Never keep sessions in cookies; use the server-side store."
	expect.Contains(t, u.Kubectl("lane", "context", "pending"), note)
	// Its agent searched for "biscuit", which only a vector leads to the note.
	expect.Contains(t, u.Lanes["pending"].Logs(), note)
}

// expectRecords checks that each lane which ran has a whole record that verifies, and that the others were left alone.
func expectRecords(t *testing.T, u *fixture.Upgrade, f release.Folder, stored map[string]fixture.Lane) {
	clones := map[*fixture.Repository]string{}
	for name, lane := range u.Lanes {
		before := stored[name]
		if _, ran := inFlight[name]; !ran && name != "published" {
			expect.Alike(t, name+": runs", lane.Refresh().Runs(), before.Runs())
			expect.Alike(t, name+": phase", lane.Status.Phase, before.Status.Phase)
			expect.Alike(t, name+": record", lane.Status.Record, before.Status.Record)
			continue
		}
		fixture.Eventually(t, "the record of "+name, func() bool { return lane.Refresh().Status.Record.Digest != before.Status.Record.Digest })
		repo := lane.Repository()
		if clones[repo] == "" {
			clones[repo] = repo.Clone()
		}
		envelope := u.Kubectl("lane", "audit", name, "--output=json")
		if out, err := u.Pipe(envelope, "lane", "audit", "verify", "-", "--key="+f.Path(release.PublicKeysFile), "--dir="+clones[repo]); err != nil {
			t.Errorf("the record of %s: %v\n%s", name, err, out)
		}
		// An earlier text of the contract is only in the copies that the release made.
		if gaps := recordOf(t, u.Workspace, name).Gaps; name == "lost" {
			expect.Alike(t, "gaps of the lane whose pod is gone", len(gaps), 1)
		} else {
			expect.Alike(t, name+": gaps", gaps, nil)
		}
	}
	published, before := u.Lanes["published"], stored["published"]
	expect.Alike(t, "runs of the lane that was verified again", published.Runs(), before.Runs()+" verify")
	expect.Alike(t, "its phase", published.Status.Phase, v1alpha1.PhaseSucceeded)
}
