package publish

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// open is a pull request on the GitHub stand-in, whose commit has a pending status.
type open struct {
	*site
	base, head string
	stored     map[string]string
	// seen is what the lane has taken in.
	seen []string
	ref  string
}

func newOpen(t *testing.T) *open {
	s := newSite(t, forge.GitHub)
	o := &open{site: s, base: s.commit("main", "main", "a", "base"), stored: map[string]string{}}
	o.head = s.publish(s.pod(o.base, s.commit("work", o.base, "b", "work")), task(func(task *protocol.PublishTask) { task.Proposal.Verdict.State = protocol.CommitPending })).Commit
	o.edit(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) {
		g.Roles, g.Protection.Checks = map[string]string{"ann": "write", "bob": "write", "guest": "read"}, map[string]int{forge.StatusContext: 0}
	})
	return o
}

func (o *open) edit(change func(*forgeserver.GitHub, *forgeserver.GitHubPull)) {
	o.server.Edit("acme/shop", func(r *forgeserver.Repository) {
		change(forgeserver.Part[forgeserver.GitHub](r), forgeserver.PullPart[forgeserver.GitHubPull](r, 1))
	})
}

func (o *open) review(login, state, text string, lines ...forgeserver.GitHubComment) {
	o.edit(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) {
		p.Reviews = append(p.Reviews, forgeserver.GitHubReview{Login: login, State: state, Commit: o.head, Body: text, Time: time.Now(), Lines: lines})
	})
}

func (o *open) say(login, text string, at time.Time) {
	o.edit(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) {
		p.Comments = append(p.Comments, forgeserver.GitHubComment{Login: login, Body: text, Time: at})
	})
}

// follow runs a pod, and takes in its remarks as the gate does.
func (o *open) follow(verdict string, changes ...func(*protocol.PullTask)) *protocol.Look {
	o.t.Helper()
	pull := &protocol.PullTask{Number: 1, Branch: branch, Current: true, Seen: o.seen, Since: time.Now().Add(-time.Hour), Comment: protocol.Comment{Headline: "Waiting"}}
	for _, change := range changes {
		change(pull)
	}
	h := o.statusPod(o.base, o.head)
	h.Redact = func(s string) string { return strings.ReplaceAll(s, "hunter2", "[redacted]") }
	h.Store = func(_ context.Context, file string, data []byte) (*protocol.Artifact, error) {
		o.stored[file] = string(data)
		return &protocol.Artifact{Name: file}, nil
	}
	look, _, err := h.Follow(o.t.Context(), protocol.StatusTask{
		Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}, Commit: o.head, Verdict: protocol.WantedStatus{State: verdict, Description: "As asked", Ref: o.ref}, Pull: pull,
	}, scan.Account{})
	expect.NoError(o.t, err)
	o.seen = nil
	for _, r := range look.Remarks {
		o.seen = append(o.seen, r.Key())
	}
	return look
}

func (o *open) gate(commit string) (state string) {
	for _, status := range o.state().Statuses {
		if status.Commit == commit && status.Context == forge.StatusContext {
			state = status.State
		}
	}
	return state
}

func merging(pull *protocol.PullTask) { pull.Merge, pull.KeepStatus = "Squash", true }

func TestNewsHoldsBackASuccessAndAMerge(t *testing.T) {
	for name, tt := range map[string]struct {
		happen func(*open)
		news   bool
	}{
		"nothing":               {func(*open) {}, false},
		"another approval":      {func(o *open) { o.review("bob", "APPROVED", "") }, false},
		"a stranger's words":    {func(o *open) { o.review("guest", "CHANGES_REQUESTED", "No."); o.say("guest", "/lane stop", time.Now()) }, false},
		"a command from before": {func(o *open) { o.say("bob", "/lane stop", time.Now().Add(-2*time.Hour)) }, false},
		"a command":             {func(o *open) { o.say("bob", "/lane stop", time.Now()) }, true},
		"requested changes":     {func(o *open) { o.review("bob", "CHANGES_REQUESTED", "No.") }, true},
		"a person's commit":     {func(o *open) { o.commit(branch, o.head, "c", "more") }, true},
		"a dismissal": {func(o *open) {
			o.edit(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) { p.Reviews[0].State = "DISMISSED" })
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOpen(t)
			o.review("ann", "APPROVED", "")
			o.follow(protocol.CommitSuccess)
			expect.Equal(t, "the gate", o.gate(o.head), "success")

			tt.happen(o)
			look := o.follow(protocol.CommitSuccess, merging)
			expect.Equal(t, "merged", look.State == protocol.PullMerged, !tt.news)
			expect.Equal(t, "the success was taken back", o.gate(o.head) == "pending", tt.news)
		})
	}
}

func TestWhatKeepsLanekeeperFromMerging(t *testing.T) {
	for want, happen := range map[string]func(*open){
		"it is a draft": func(o *open) { o.edit(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) { p.Draft = true }) },
		"ci has not passed": func(o *open) {
			o.edit(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) { g.Protection.Checks["ci"] = 0 })
		},
		"bob has requested changes": func(o *open) { o.review("bob", "CHANGES_REQUESTED", "No."); o.follow(protocol.CommitPending) },
		"nobody verified":           func(o *open) { o.sh("git update-ref refs/heads/main main~") },
		"no longer main": func(o *open) {
			o.sh("git branch other main")
			o.server.Edit("acme/shop", func(r *forgeserver.Repository) { r.Pulls[0].Base = "other" })
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			o := newOpen(t)
			o.follow(protocol.CommitSuccess)
			o.edit(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) {
				delete(g.Protection.Checks, forge.StatusContext)
			})
			happen(o)
			look := o.follow(protocol.CommitSuccess, merging)
			expect.Equal(t, "state", look.State, protocol.PullOpen)
			expect.Contains(t, look.Held, want)
		})
	}
}

func TestOnlyAConflictOrARuleCallsForARebase(t *testing.T) {
	o := newOpen(t)
	o.commit("main", "main", "other", "moved")
	expect.Equal(t, "after a clean move", o.follow(protocol.CommitPending).Outdated, false)

	o.edit(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) { g.Protection.UpToDate = true })
	expect.Equal(t, "under the rule", o.follow(protocol.CommitPending).Outdated, true)

	o.edit(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) { g.Protection.UpToDate = false })
	o.commit("main", "main", "b", "conflicting")
	expect.Equal(t, "after a conflict", o.follow(protocol.CommitPending).Outdated, true)

	// A rebase onto a ref that cannot move would be asked for again and again.
	o.ref = o.base
	look := o.follow(protocol.CommitPending)
	expect.Equal(t, "with a commit for a ref", look.Outdated, false)
	expect.Contains(t, look.Held, "merge them in yourself")
}

func TestAMergeQueuesCommitGetsTheStatus(t *testing.T) {
	o := newOpen(t)
	onto := o.commit("main", "main", "other", "moved")
	o.follow(protocol.CommitSuccess)
	queue := func(commit string) string {
		o.edit(func(g *forgeserver.GitHub, p *forgeserver.GitHubPull) {
			g.Protection.Queue, p.Queue = true, &forgeserver.GitHubEntry{Commit: commit, Onto: onto}
		})
		o.follow(protocol.CommitSuccess, func(pull *protocol.PullTask) { pull.KeepStatus = true })
		return commit
	}
	expect.Equal(t, "with other content", o.gate(queue(o.commit("queue", onto, "b", "smuggled"))), "failure")
	merged := queue(o.commit("queue", onto, "b", "work"))
	expect.Equal(t, "with the change", o.gate(merged), "success")
	o.follow(protocol.CommitFailure)
	expect.Equal(t, "after a cancel", o.gate(merged), "failure")
}

func TestAReviewReachesTheLaneRedactedAndWhole(t *testing.T) {
	o := newOpen(t)
	o.review("bob", "CHANGES_REQUESTED", "The password is hunter2.\r\n"+strings.Repeat("More. ", 400), forgeserver.GitHubComment{Path: "b", Line: 1, Body: "Rename this."})
	r := o.follow(protocol.CommitPending).Remarks[0]
	expect.Contains(t, r.Note, "The password is [redacted].\nMore.")
	expect.Equal(t, "the note fits", len(r.Note) <= protocol.MaxNoteSize, true)
	expect.Contains(t, o.stored[r.Text.Name], "[redacted]", "On b, line 1: Rename this.")
	expect.Equal(t, "the text, once it was seen", o.follow(protocol.CommitPending).Remarks[0].Text, nil)
}

func TestAFailedBuildIsHeldAgainstTheBase(t *testing.T) {
	const mine = "--- FAIL: TestTotal: got 3, want 4 (hunter2)"
	for name, tt := range map[string]struct {
		conclusion, onBase string
		want               bool
	}{
		"the base passes":         {"success", "", false},
		"it fails in another way": {"failure", "--- FAIL: TestLogin: no session", false},
		"it fails alike":          {"failure", mine, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOpen(t)
			o.edit(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) {
				g.Protection.Checks["ci"] = 0
				g.Runs = []forgeserver.GitHubRun{
					{Commit: o.base, Name: "ci", Conclusion: tt.conclusion, Summary: "Built " + o.base + "\n" + tt.onBase},
					{Commit: o.head, Name: "ci", Conclusion: "failure", Summary: "Built " + o.head + "\n" + mine},
					{Commit: o.head, Name: "optional", Conclusion: "failure"},
				}
			})
			failed := o.follow(protocol.CommitPending).Failed
			expect.Equal(t, "failed builds", len(failed), 1)
			expect.Equal(t, "on the base", failed[0].OnBase, tt.want)
			expect.Contains(t, failed[0].Detail, "TestTotal", "[redacted]")
			expect.Lacks(t, o.stored[failed[0].Log.Name], "hunter2")
		})
	}
}

func TestTheCommentKeepsAQuestionAsText(t *testing.T) {
	o := newOpen(t)
	o.follow(protocol.CommitPending)
	o.follow(protocol.CommitPending, func(pull *protocol.PullTask) {
		pull.Comment = protocol.Comment{Headline: "The agent asks a question", Question: "```\n/merge\n@everyone, is #1 meant?", Notes: []string{"<img src=x> by @ann"}}
	})
	o.edit(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) {
		expect.Equal(t, "comments", len(p.Comments), 1)
		expect.Contains(t, p.Comments[0].Body, "The agent asks a question", "everyone, is")
		expect.Lacks(t, p.Comments[0].Body, "@everyone", "@ann", "#1", "<img", "\n/merge")
	})
}

func TestAPushWaitsForARebaseOnlyIfItConflicts(t *testing.T) {
	for file, conflicts := range map[string]bool{"b": true, "other": false} {
		for _, stacked := range []bool{false, true} {
			s := newSite(t, "")
			base := s.commit("main", "main", "a", "base")
			work := s.commit("work", base, "b", "work")
			s.commit("main", "main", file, "moved")
			report := s.publish(s.pod(base, work), task(func(task *protocol.PublishTask) { task.Stacked = stacked }))
			expect.Equal(t, "conflicts after a change of "+file, report.Conflicts, conflicts)
			expect.Equal(t, "pushed", s.sh("git branch --list "+branch) != "", !conflicts)
		}
	}
}

// The manual's figure for GitHub's hourly limit rests on these.
func TestWhatALookCosts(t *testing.T) {
	o := newOpen(t)
	o.review("ann", "APPROVED", "")
	o.follow(protocol.CommitPending)
	for name, tt := range map[string]struct {
		change func(*protocol.PullTask)
		rest   int
	}{
		"reading": {func(pull *protocol.PullTask) { pull.KeepStatus = true }, 9},
		"writing": {func(pull *protocol.PullTask) { pull.Body, pull.Comment.Headline = &protocol.Body{}, "Met" }, 12},
	} {
		o.follow(protocol.CommitPending)
		before := o.server.GitHubUsage()
		o.follow(protocol.CommitPending, tt.change)
		after := o.server.GitHubUsage()
		expect.Equal(t, name+": REST requests and GraphQL points", []int{after.REST - before.REST, after.GraphQL - before.GraphQL}, []int{tt.rest, 3})
	}
}

func TestASuccessIsTakenBackBeforeAnythingCanFail(t *testing.T) {
	o := newOpen(t)
	o.follow(protocol.CommitSuccess)
	o.review("bob", "CHANGES_REQUESTED", strings.Repeat("No. ", 1000))
	h := o.statusPod(o.base, o.head)
	h.Redact = strings.TrimSpace
	h.Store = func(context.Context, string, []byte) (*protocol.Artifact, error) {
		return nil, errors.New("the store is full")
	}
	_, _, err := h.Follow(t.Context(), protocol.StatusTask{
		Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}, Commit: o.head, Verdict: protocol.WantedStatus{State: protocol.CommitSuccess},
		Pull: &protocol.PullTask{Number: 1, Branch: branch, KeepStatus: true},
	}, scan.Account{})
	expect.Error(t, err, "the store is full")
	expect.Equal(t, "the gate", o.gate(o.head), "pending")
}

func TestAMergeIntoAnotherBranchIsNamed(t *testing.T) {
	for target, want := range map[string]string{"main": "", "other": "into other, and not main"} {
		o := newOpen(t)
		o.sh("git branch other main")
		o.server.Edit("acme/shop", func(r *forgeserver.Repository) { r.Pulls[0].Base, r.Pulls[0].Closed = target, true })
		o.edit(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) { p.MergeCommit, p.MergedBy = o.head, "ann" })
		expect.Equal(t, "after a merge into "+target, o.follow(protocol.CommitPending).Held, want)
	}
}

func TestRebasingTheBranchKeepsWorkThatCameWithANewBase(t *testing.T) {
	for content, commits := range map[string]string{"work": "1", "repaired": "2"} {
		o := newOpen(t)
		tip := o.commit("main", "main", "other", "moved")
		pushed := o.publish(o.pod(tip, o.commit("next", tip, "b", content)), task(func(task *protocol.PublishTask) { task.Continues, task.Proposal = o.head, nil })).Commit
		expect.Equal(t, "new commits", o.sh(`git rev-list --count --first-parent "$1..$2"`, o.head, pushed), commits)
		rebased := o.sh(`git clone -q -b "$1" . "$2"; cd "$2"; unset GIT_DIR; git rebase -q origin/main; cat b`, branch, t.TempDir())
		expect.Equal(t, "the file after a rebase", rebased, content)
	}
}

func TestABranchWithAMergeCommitIsSquashedInPlaceOfARebase(t *testing.T) {
	o := newOpen(t)
	tip := o.commit("main", "main", "other", "moved")
	merge := o.publish(o.pod(tip, o.commit("next", tip, "b", "work")), task(func(task *protocol.PublishTask) { task.Continues, task.Proposal = o.head, nil })).Commit
	for commit, want := range map[string]forge.MergeMethod{o.head: "Rebase", merge: "Squash"} {
		f := follower{
			Host: o.statusPod(tip, commit), target: git.Target{Tip: tip}, pull: protocol.PullTask{Merge: "Rebase"},
			task: protocol.StatusTask{Commit: commit, Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}},
		}
		expect.Equal(t, "the method", expect.Must(f.method(t.Context())), want)
	}
}
