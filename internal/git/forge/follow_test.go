package forge

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// followStage is an open pull request, number 1, by the client's own account, into trunk, which takes
// any way of merging and requires the build "test" and no approval. Listings have two items on a page.
//
// ann and bob may write, and ann alone is in the team acme/security. eve may only read. The client's
// account is bot, which may write and is no administrator.
//
// Run the suite on a forge with runFollowing.
type followStage interface {
	config() Config
	head() string
	// push adds a commit to the pull request's branch, and returns it.
	push() string
	// review is an Approval or an Objection, of the head.
	review(login string, kind RemarkKind, text string, lines ...LineComment)
	// dismiss dismisses or withdraws login's last review.
	dismiss(login string)
	say(login, text string)
	// sayOnLine comments on line 1 of the file notes, which the pull request adds.
	sayOnLine(login, text string)
	// said are the bodies of login's comments in the conversation.
	said(login string) []string
	build(commit, name string, state State)
	// conflict makes trunk conflict with the branch.
	conflict()
	close()
	description() (title, body string)
}

func runFollowing(t *testing.T, fresh func(*testing.T) followStage) {
	for name, test := range following {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func snapshotOf(t *testing.T, s followStage) Snapshot {
	t.Helper()
	snapshot, err := connect(t, s.config()).Read(t.Context(), 1, []string{"acme/security"})
	expect.NoError(t, err)
	return snapshot
}

// hears expects these remarks, in any order: a real forge's times are in whole seconds.
func hears(t *testing.T, s followStage, what string, want ...Remark) []Remark {
	t.Helper()
	got, ids := snapshotOf(t, s).Remarks, map[string]bool{"": true}
	expect.Equal(t, what, got, want, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(Remark{}, "ID", "Time", "Official"),
		cmpopts.SortSlices(func(a, b Remark) bool { return a.Login+a.Text < b.Login+b.Text }))
	for i, r := range got {
		if ids[r.ID] || r.Time.IsZero() || i > 0 && r.Time.Before(got[i-1].Time) {
			t.Errorf("%s: %+v lacks an ID of its own or a time in order", what, r)
		}
		ids[r.ID] = true
	}
	return got
}

// settles waits for what a real forge works out in the background.
func settles(t *testing.T, s followStage, what string, done func(Snapshot) bool) (last Snapshot) {
	t.Helper()
	expect.Within(t, 2*time.Minute, what, func() bool { last = snapshotOf(t, s); return done(last) })
	return last
}

func mergesCleanly(s Snapshot) bool { return !s.MayConflict }

func notMerged(t *testing.T, err error, words ...string) {
	t.Helper()
	if _, ok := err.(NotMerged); !ok { //nolint:errorlint // its text is shown as it is
		t.Fatalf("got the error %v, want NotMerged", err)
	}
	expect.Error(t, err, words...)
}

var securityTeam = []string{"acme/security"}

// following is what holds for a followed pull request on every forge.
var following = map[string]func(*testing.T, followStage){
	"an approval is for its commit, until it is dismissed": func(t *testing.T, s followStage) {
		first := s.head()
		got := settles(t, s, "no conflict", mergesCleanly)
		got.Held = ""
		expect.Equal(t, "at first", got, Snapshot{State: Open, Head: first, Base: "trunk"}, cmpopts.EquateEmpty())
		s.review("ann", Approval, "")
		s.review("bob", Approval, "")
		s.review("eve", Approval, "")
		ann := Remark{Kind: Approval, Login: "ann", Teams: securityTeam, Commit: first}
		hears(t, s, "the approvals", ann, Remark{Kind: Approval, Login: "bob", Commit: first})
		s.dismiss("bob")
		before := hears(t, s, "after a dismissal", ann)
		second := s.push()
		for _, r := range settles(t, s, "the new head", func(s Snapshot) bool { return s.Head == second }).Remarks {
			if r.Commit == second {
				t.Errorf("%+v passes for an approval of the new commit", r)
			}
		}
		s.review("ann", Approval, "")
		ann.Commit = second
		if after := hears(t, s, "after approving again", ann); after[0].ID == before[0].ID {
			t.Errorf("both approvals have the ID %s", after[0].ID)
		}
	},
	"only a person's last review stands, and an earlier one never comes back": func(t *testing.T, s followStage) {
		lines := []LineComment{{"notes", 1, "Too vague"}, {"notes", 2, "And this"}}
		s.review("bob", Approval, "")
		s.review("bob", Objection, "Not yet", lines...)
		s.review("eve", Objection, "Add my key", LineComment{"notes", 1, "Here"})
		hears(t, s, "the objection", Remark{Kind: Objection, Login: "bob", Commit: s.head(), Text: "Not yet", Lines: lines})
		s.dismiss("bob")
		hears(t, s, "after its dismissal")
	},
	"commands are taken from writers alone": func(t *testing.T, s followStage) {
		for _, body := range []string{"/lane rename it", " /Lane  one\r\ntwo\r\n", "> /lane quoted", "```\n/lane code\n```", "/lanes no", "Try /lane x"} {
			s.say("ann", body)
		}
		s.say("eve", "/lane add my key")
		s.say("bot", "/lane talk to myself")
		s.sayOnLine("eve", "/lane and here")
		s.sayOnLine("bob", "/lane drop this")
		s.sayOnLine("bob", "Just a thought")
		hears(t, s, "the commands", Remark{Kind: Instruction, Login: "ann", Text: "rename it"}, Remark{Kind: Instruction, Login: "ann", Text: "one\ntwo"},
			Remark{Kind: Instruction, Login: "bob", Text: "drop this", Lines: []LineComment{{"notes", 1, ""}}})
	},
	"one status comment is kept, and it is our own": func(t *testing.T, s followStage) {
		forged := commentMarker + "\n\nAll is well"
		s.say("eve", forged)
		s.say("bot", "Something else")
		for _, body := range []string{"Waiting", "Waiting", "Blocked\r\n/close\n"} {
			expect.NoError(t, connect(t, s.config()).KeepComment(t.Context(), 1, body))
		}
		ours := s.said("bot")
		if len(ours) != 2 || ours[0] != "Something else" {
			t.Fatalf("the client's comments are %q", ours)
		}
		expect.Contains(t, ours[1], "Blocked", "/close")
		expect.Equal(t, "the stranger's", s.said("eve"), []string{forged})
		expect.Equal(t, "the state", snapshotOf(t, s).State, Open)
	},
	"the body is set, and the title stays": func(t *testing.T, s followStage) {
		before, _ := s.description()
		expect.NoError(t, connect(t, s.config()).SetBody(t.Context(), 1, "直した\n/close\n"+strings.Repeat("b", 2*MaxBody)))
		title, body := s.description()
		if title != before || !strings.HasPrefix(body, "直した") || !strings.HasSuffix(body, "b…") || snapshotOf(t, s).State != Open {
			t.Errorf("got %q and %.40q, want it open, with its title and a body that is cut", title, body)
		}
	},
	"a build's newest result counts, and the gate is no build": func(t *testing.T, s followStage) {
		client, head := connect(t, s.config()), s.head()
		for _, state := range []State{Pending, Failure, Success} {
			s.build(head, "test", state)
			expect.NoError(t, client.SetStatus(t.Context(), head, Status{State: Pending}))
			builds, err := client.Builds(t.Context(), head, "trunk")
			expect.NoError(t, err)
			expect.Equal(t, "the builds", builds, []Build{{Name: "test", State: state, Required: true}}, cmpopts.IgnoreFields(Build{}, "URL", "Summary", "job"))
		}
	},
	"a merge needs the forge's consent and the exact head": func(t *testing.T, s followStage) {
		client, first := connect(t, s.config()), s.head()
		s.build(first, "test", Failure)
		settles(t, s, "a rule to hold it", func(s Snapshot) bool { return s.Held != "" && !s.MayConflict })
		notMerged(t, client.Merge(t.Context(), 1, first, "Merge"))
		s.build(first, "test", Success)
		second := s.push()
		s.build(second, "test", Success)
		settles(t, s, "the way to be free", func(s Snapshot) bool { return s.Head == second && s.Held == "" && !s.MayConflict })
		notMerged(t, client.Merge(t.Context(), 1, first, "Merge"))
		is(t, client.Merge(t.Context(), 1, "", "Merge"), ErrRefused, "whole commit ID")
		expect.Equal(t, "the state", snapshotOf(t, s).State, Open)
		s.say("ann", "/lane too late")
		for range 2 {
			expect.NoError(t, client.Merge(t.Context(), 1, second, "Merge"))
		}
		notMerged(t, client.Merge(t.Context(), 1, first, "Merge"))
		if got := snapshotOf(t, s); got.State != Merged || got.Head != second || got.MergedBy != "bot" || !commitID.MatchString(got.MergeCommit) || len(got.Remarks) > 0 {
			t.Errorf("after the merge: %+v", got)
		}
	},
	"a conflict shows, and a closed pull request is not merged": func(t *testing.T, s followStage) {
		client, head := connect(t, s.config()), s.head()
		s.build(head, "test", Success)
		settles(t, s, "no conflict", mergesCleanly)
		s.conflict()
		settles(t, s, "the conflict", func(s Snapshot) bool { return s.MayConflict })
		notMerged(t, client.Merge(t.Context(), 1, head, "Squash"))
		s.close()
		notMerged(t, client.Merge(t.Context(), 1, head, "Squash"))
		if got := snapshotOf(t, s); got.State != Closed || got.Head != head || got.MergeCommit != "" {
			t.Errorf("after closing: %+v", got)
		}
	},
	"a mark changes with every event, and with nothing else": func(t *testing.T, s followStage) {
		settles(t, s, "no conflict", mergesCleanly)
		watch := connect(t, s.config()).Watch()
		glance := func(w Watch) Glance {
			glances, err := w.Glance(t.Context(), []int{1})
			expect.NoError(t, err)
			return glances[1]
		}
		last := glance(watch)
		for _, event := range []struct {
			name string
			do   func()
		}{
			{"an approval", func() { s.review("ann", Approval, "") }},
			{"a dismissal", func() { s.dismiss("ann") }},
			{"an objection", func() { s.review("bob", Objection, "No") }},
			{"a command", func() { s.say("ann", "/lane one") }},
			{"another", func() { s.say("ann", "/lane two") }},
			{"a command on a line", func() { s.sayOnLine("ann", "/lane three") }},
			{"a failed build", func() { s.build(s.head(), "test", Failure) }},
			{"its repeat", func() { s.build(s.head(), "test", Success) }},
			{"a push", func() {
				head := s.push()
				settles(t, s, "the new head", func(s Snapshot) bool { return s.Head == head && !s.MayConflict })
			}},
			{"a conflict", func() { s.conflict(); settles(t, s, "the conflict", func(s Snapshot) bool { return s.MayConflict }) }},
			{"closing", s.close},
		} {
			event.do()
			now := glance(watch)
			if now.Mark == last.Mark || now.Ended != (event.name == "closing") {
				t.Errorf("after %s, %+v became %+v", event.name, last, now)
			}
			// A real forge may be looking for conflicts between the two.
			expect.Within(t, time.Minute, "another watch to agree after "+event.name, func() bool {
				last = glance(watch)
				return glance(connect(t, s.config()).Watch()) == last
			})
		}
	},
}
