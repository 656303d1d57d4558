//go:build e2e

package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// followed is a lane with an open pull request on the real Gitea, and what people have done there.
type followed struct {
	*fixture.Lane
	repo *fixture.GiteaRepository
	pull fixture.Pull
	lead *fixture.Gitea
	// heads are all commits that its branch has had, and whether each was ever approved.
	heads map[string]bool
	// attempts are those that people have given cause for.
	attempts int32
}

// Each event starts from a lane that waits for its sign-off, and must leave it so.
var events = map[string]func(*followed){
	"an approval racing a push": func(f *followed) {
		before := f.Status.Commit
		f.push(before, "echo right by hand")
		f.approve(before)
	},
	"a dismissed review": func(f *followed) { f.pull.Dismiss(f.approve(f.Status.Commit)) },
	"a person's commit that fails": func(f *followed) {
		f.push(f.Status.Commit, "echo wrong")
		f.attempts++
	},
	"a force-push": func(f *followed) { f.push(f.Status.BaseCommit, "echo right anew") },
	"a command": func(f *followed) {
		f.pull.Say(f.lead, "/lane Once more")
		f.attempts++
	},
}

var pullFaults = map[string]func(tr *trial, event func()){
	"the controller killed": func(tr *trial, event func()) { event(); tr.killComponent("manager") },
	"the gateway killed":    func(tr *trial, event func()) { event(); tr.killComponent("gateway") },
	// The next one tells every lane again what it has heard before.
	"the watcher deleted": func(tr *trial, event func()) {
		event()
		tr.Kubectl("delete", "pods", "--selector=app.kubernetes.io/component=watcher", "--wait=false")
	},
	"a look's pod deleted": func(tr *trial, event func()) {
		event()
		look := "--selector=" + v1alpha1.LabelStep + "=" + string(v1alpha1.StepFollow)
		expect.Poll(30*time.Second, func() bool { return strings.Contains(tr.Kubectl("delete", "pods", look, "--wait=false"), "deleted") })
	},
	// People still reach it, through a port forward.
	"the forge down": func(tr *trial, event func()) {
		route := func(app string) { fixture.Run(tr.t, "kubectl set selector --namespace gitea service gitea app="+app) }
		heal := tr.undo(func() { route("gitea") })
		route("nothing")
		event()
		time.Sleep(15 * time.Second)
		heal()
	},
}

// TestPullRequests plays each event under each fault. The short form has one lane, and so plays each of them once.
func TestPullRequests(t *testing.T) {
	sow(t)
	w := fixture.Serial(t)
	tr := &trial{Workspace: w, t: t, dice: dice("pull requests")}
	repo := w.Gitea().Repository("shop", fixture.Files{"README.md": w.Namespace})
	repo.Protect(fixture.Object{"status_check_contexts": []string{"lanekeeper/gate", "ci"}})
	lead := repo.Collaborator("lead", "write")
	contract := repo.Following(lead).Attempts(5).Agent(`echo right $LANE_ATTEMPT >$LANE_NAME.txt`).Check("test", "! grep wrong *.txt").
		With(func(s *v1alpha1.ContractSpec) { s.Repositories[0].Forge.Merge = "Squash" }).Apply()
	var lanes []*followed
	for i := 0; i < len(events) && (i == 0 || !testing.Short()); i++ {
		lanes = append(lanes, &followed{Lane: contract.Lane(fmt.Sprint("lane-", i)).Create(), repo: repo, lead: lead, heads: map[string]bool{}, attempts: 1})
	}
	for _, f := range lanes {
		f.pull = repo.Pull(f.AwaitOpen(reason.AwaitingSignOff))
		f.heads[f.Status.Commit] = false
	}

	kinds, faults := shuffled(tr, events), shuffled(tr, pullFaults)
	for round, fault := range faults {
		pullFaults[fault](tr, func() {
			for i, f := range lanes {
				kind := kinds[(round+i)%len(kinds)]
				t.Logf("%s meets %s, with %s", f.Name, kind, fault)
				events[kind](f)
			}
		})
		for _, f := range lanes {
			f.settle(tr)
		}
	}

	for _, f := range lanes {
		f.approve(f.Status.Commit)
		repo.SetStatus(f.Status.Commit, "ci", "success", "")
	}
	for _, f := range lanes {
		f.Await(v1alpha1.PhaseSucceeded).AwaitNoPods()
		expect.Alike(t, f.Name+"'s reason", f.Why().Reason, reason.Merged)
		expect.Alike(t, f.Name+"'s attempts", f.Status.Attempts, f.attempts)
		expect.Alike(t, f.Name+"'s comments", len(f.pull.LaneComments()), 1)
		expect.Alike(t, f.Name+"'s file on main", repo.Git("rev-parse", "main:"+f.Name+".txt"), repo.Git("rev-parse", f.Status.Tree+":"+f.Name+".txt"))
		expect.Alike(t, f.Name+"'s last commit had a success", repo.WasGreen(f.Status.Commit), true)
		for commit, approved := range f.heads {
			if !approved && repo.WasGreen(commit) {
				t.Errorf("commit %s of %s had a success, and nobody approved it", commit, f.Name)
			}
		}
	}
}

func shuffled[T any](tr *trial, set map[string]T) []string {
	names := slices.Sorted(maps.Keys(set))
	tr.dice.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

func (f *followed) approve(commit string) int64 {
	f.heads[commit] = true
	return f.pull.Review(f.lead, commit, "APPROVED", "")
}

// push puts the branch at a new commit on parent, in which the lane's file is what a command prints.
func (f *followed) push(parent, command string) {
	f.heads[f.repo.Run(fmt.Sprintf("git fetch --quiet origin; git checkout --quiet %s; %s >%s.txt; git add --all; git commit --quiet --message 'By hand'; git push --quiet --force origin HEAD:%s; git rev-parse HEAD",
		parent, command, f.Name, f.Status.Branch))] = false
}

// settle waits until the lane has caught up with its branch and with people, and the forge shows no success.
func (f *followed) settle(tr *trial) {
	tr.until(f.Name+" to catch up", func() bool {
		s := f.Refresh().Status
		if s.Phase == v1alpha1.PhaseBlocked || s.Phase.Final() {
			tr.t.Fatalf("%s is %s: %s", f.Name, s.Phase, f.Why().Message)
		}
		return s.Reason() == reason.AwaitingSignOff && s.Run == nil && s.Attempts >= f.attempts && s.PullRequest.Revision == s.Revision &&
			s.Commit == f.pull.Read().Head.SHA && s.Commit == f.repo.Git("rev-parse", s.Branch) && f.repo.Gate(s.Commit) == "pending"
	})
	if _, known := f.heads[f.Status.Commit]; !known {
		f.heads[f.Status.Commit] = false
	}
}
