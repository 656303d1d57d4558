package forge

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func (p *project) follower() follower {
	config := p.config()
	config.Patience = time.Millisecond
	return connect(p.t, config).dialect
}

func (p *project) snapshot() Snapshot {
	s, err := p.follower().snapshot(p.t.Context(), 1)
	expect.NoError(p.t, err)
	return s
}

func (p *project) do(steps ...step) *project {
	for _, step := range steps {
		step(p)
	}
	return p
}

func onRequest(act func(*forgeserver.MergeRequest)) step {
	return func(p *project) { p.forge.OnGitLab(p.name, 1, act) }
}

func onProject(change func(*forgeserver.GitLabProject)) step {
	return func(p *project) {
		p.edit(func(r *forgeserver.Repository) { change(forgeserver.Part[forgeserver.GitLabProject](r)) })
	}
}

func elapses(d time.Duration) step { return onRequest(func(m *forgeserver.MergeRequest) { m.Age(d) }) }

func annApproves(p *project) { onRequest(func(m *forgeserver.MergeRequest) { m.Approve("ann")() })(p) }

func annRevokes(p *project) { onRequest(func(m *forgeserver.MergeRequest) { m.Unapprove("ann") })(p) }

func annObjects(p *project) {
	onRequest(func(m *forgeserver.MergeRequest) { m.RequestChanges("ann") })(p)
}

func annWrites(n forgeserver.Note) step {
	n.Author = "ann"
	return onRequest(func(m *forgeserver.MergeRequest) { m.Write(n) })
}

func annIsAsked(p *project) {
	onRequest(func(m *forgeserver.MergeRequest) { m.Reviewers["ann"] = "unreviewed" })(p)
}

func TestWhichCommitAReviewOnGitLabIsFor(t *testing.T) {
	type steps = []step
	var (
		later     = elapses(time.Hour)
		push      = func(p *project) { p.do(elapses(0), file("topic", "second"), elapses(0)) }
		pushBack  = func(p *project) { p.git("branch", "--force", "topic", "another"); elapses(0)(p) }
		unnoted   = onRequest(func(m *forgeserver.MergeRequest) { m.Approve("ann") })
		lateNote  = annWrites(forgeserver.Note{System: true, Body: noteApproved})
		botResets = onRequest(func(m *forgeserver.MergeRequest) { clear(m.Approvals) })
	)
	// older is the result without approved_at, where that differs.
	for name, tc := range map[string]struct {
		steps       steps
		want, older string
	}{
		"at once, of the only commit":   {steps: steps{annApproves}, want: "[Approval first]"},
		"before a push":                 {steps: steps{annApproves, push, later}, want: "[Approval first]"},
		"just after a push":             {steps: steps{later, push, annApproves, later}, want: "[Approval ]"},
		"too soon to have read it":      {steps: steps{later, push, elapses(20 * time.Second), annApproves}, want: "[Approval ]"},
		"well after a push":             {steps: steps{push, later, annApproves}, want: "[Approval second]", older: "[Approval ]"},
		"its note comes after a push":   {steps: steps{unnoted, push, later, lateNote}, want: "[Approval first]", older: "[Approval ]"},
		"its note has yet to come":      {steps: steps{unnoted}, want: "[Approval first]", older: "[]"},
		"revoked":                       {steps: steps{annApproves, annRevokes}, want: "[]"},
		"reset without a note":          {steps: steps{annApproves, botResets}, want: "[]"},
		"given again after a push":      {steps: steps{annApproves, push, later, annRevokes, annApproves}, want: "[Approval second]"},
		"revoked before the push":       {steps: steps{annApproves, annRevokes, unnoted, push, later, lateNote}, want: "[Approval first]", older: "[Approval ]"},
		"a push is hidden by another":   {steps: steps{later, push, pushBack, annApproves}, want: "[Approval ]"},
		"imitated":                      {steps: steps{annWrites(forgeserver.Note{Body: noteApproved}), annWrites(forgeserver.Note{Body: noteObjected})}, want: "[]"},
		"renewed by an imitation":       {steps: steps{annApproves, push, later, annWrites(forgeserver.Note{Body: noteUnapproved}), annWrites(forgeserver.Note{Body: noteApproved})}, want: "[Approval first]"},
		"quoted in a system note":       {steps: steps{annWrites(forgeserver.Note{System: true, Body: "changed title to\nrequested changes"})}, want: "[]"},
		"an objection":                  {steps: steps{push, later, annObjects}, want: "[Objection second]"},
		"a reviewer's, after approval":  {steps: steps{annIsAsked, annApproves, annObjects}, want: "[Objection first]"},
		"another's, after approval":     {steps: steps{annApproves, annObjects}, want: "[Objection first]"},
		"its dismissal revives nothing": {steps: steps{annApproves, annObjects, annIsAsked}, want: "[]"},
		"an objection is renewed":       {steps: steps{annIsAsked, annObjects, push, later, annObjects}, want: "[Objection second]"},
		"the reviewer is asked again":   {steps: steps{annIsAsked, annObjects, annIsAsked}, want: "[]"},
		"approval ends an objection":    {steps: steps{annObjects, annApproves, annRevokes}, want: "[]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			first := p.commit
			p.do(tc.steps...)
			reviews := func() string {
				var words []string
				for _, r := range p.snapshot().Remarks {
					words = append(words, string(r.Kind), map[string]string{p.commit: "second", first: "first"}[r.Commit])
				}
				return fmt.Sprint(words)
			}
			expect.Equal(t, "reviews", reviews(), tc.want)
			if p.do(onProject(func(s *forgeserver.GitLabProject) { s.NoApprovedAt = true })); tc.older == "" {
				tc.older = tc.want
			}
			expect.Equal(t, "reviews on an older GitLab", reviews(), tc.older)
		})
	}
}

func TestAnApprovalOnGitLabKeepsItsID(t *testing.T) {
	p := newProject(t).do(onRequest(func(m *forgeserver.MergeRequest) { m.Approve("ann") }))
	id := p.snapshot().Remarks[0].ID
	p.do(annWrites(forgeserver.Note{System: true, Body: noteApproved}), file("topic", "second"))
	expect.Equal(t, "after its note and a push", p.snapshot().Remarks[0].ID, id)
	expect.Equal(t, "the same when given again", p.do(annRevokes, annApproves).snapshot().Remarks[0].ID == id, false)
}

func TestAnObjectionOnGitLabHasItsNotes(t *testing.T) {
	p := newProject(t).do(
		annWrites(forgeserver.Note{Body: "Of the first round", Path: "a.go", Line: 1}), annObjects,
		annWrites(forgeserver.Note{Body: "Off by one", Path: "a.go", Line: 7}),
		annWrites(forgeserver.Note{Body: "Delete it", Path: "b.go"}),
		annWrites(forgeserver.Note{Body: "Settled", Path: "a.go", Line: 9, Resolved: true}),
		annWrites(forgeserver.Note{Body: "/lane Embargoed", Internal: true}),
		annWrites(forgeserver.Note{Body: "Embargoed", Internal: true}),
		annWrites(forgeserver.Note{Body: "/lane Rename it", Path: "c.go", Line: 3}),
		onRequest(func(m *forgeserver.MergeRequest) {
			m.Write(forgeserver.Note{Author: "eve", Body: "Mine", Path: "a.go", Line: 7})
		}),
		annWrites(forgeserver.Note{Body: "Nearly"}), annObjects,
		annWrites(forgeserver.Note{Body: "An afterthought"}),
	)
	got := p.snapshot().Remarks
	for i := range got {
		got[i].Time = time.Time{}
	}
	expect.Equal(t, "remarks", got, []Remark{
		{ID: "note-8", Kind: Instruction, Login: "ann", Text: "/lane Rename it", Lines: []LineComment{{"c.go", 3, ""}}},
		{ID: "note-11", Kind: Objection, Login: "ann", Commit: p.commit, Text: "Nearly", Lines: []LineComment{{"a.go", 7, "Off by one"}, {"b.go", 0, "Delete it"}}},
	})
}

func TestMembersOnGitLab(t *testing.T) {
	p := newProject(t).do(onProject(func(s *forgeserver.GitLabProject) { s.Members = map[string]int{"dev": 30, "reporter": 20, "gone": 40} }))
	p.forge.Edit("", func(r *forgeserver.Repository) {
		*forgeserver.Part[forgeserver.GitLabDirectory](r) = forgeserver.GitLabDirectory{
			Users:  map[string]string{"dev": "active", "reporter": "active", "gone": "blocked", "owner": "active", "minimal": "active"},
			Groups: map[string]map[string]int{"acme": {"owner": 50, "minimal": 5}, "acme/security": {"reporter": 10, "gone": 30}},
		}
	})
	f := p.follower()
	for login, want := range map[string][2]bool{
		"dev": {true, false}, "DEV": {true, false}, "reporter": {false, true}, "owner": {true, true}, "gone": {}, "minimal": {}, "nobody": {}, "": {},
	} {
		writes, err := f.mayWrite(t.Context(), login)
		expect.NoError(t, err)
		member, err := f.inTeam(t.Context(), "acme/security", login)
		expect.NoError(t, err)
		expect.Equal(t, login+" writes, and is in the group", [2]bool{writes, member}, want)
	}
	_, err := f.inTeam(t.Context(), "acme/hidden", "dev")
	if doubt, _ := errors.AsType[unsure](err); !strings.Contains(string(doubt), "acme/hidden") {
		t.Errorf("a hidden group gives %v", err)
	}
}
