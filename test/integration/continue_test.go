package integration

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// published creates a lane that has pushed a commit to the branch of the lane first.
func (w *workspace) published(by *user, name string, spec v1alpha1.LaneSpec) *v1alpha1.AgentLane {
	w.t.Helper()
	lane := w.requested(by, name, spec)
	status := in(v1alpha1.PhaseSucceeded)
	status.Branch, status.Commit = "lanekeeper/"+w.name+"/first", strings.Repeat("c", 40)
	status.PullRequest = &v1alpha1.PullRequest{URL: "https://git.example.com/acme/shop/pulls/7", Number: 7}
	w.setStatus(lane, status)
	return lane
}

func (w *workspace) requested(by *user, name string, spec v1alpha1.LaneSpec) *v1alpha1.AgentLane {
	w.t.Helper()
	lane := newLane(w.name)
	lane.Name, lane.Spec = name, spec
	expect.NoError(w.t, by.Create(w.t.Context(), lane))
	return lane
}

func TestAnEarlierRequesterCannotSignOffAFollowUp(t *testing.T) {
	w := newWorkspace(t)
	first := w.published(w.insider, "first", v1alpha1.LaneSpec{Brief: "One."})
	refused := func(lane *v1alpha1.AgentLane) {
		t.Helper()
		w.setStatus(lane, in(v1alpha1.PhaseReviewing))
		expect.Error(t, w.annotate(w.insider, lane, signOff, revision), "requested this lane")
		expect.NoError(t, w.annotate(w.security, lane, signOff, revision))
	}
	for _, head := range []string{first.Status.Branch, "refs/heads/" + first.Status.Branch, first.Status.Commit, "refs/pull/7/head"} {
		refused(w.requested(w.author, "", v1alpha1.LaneSpec{Brief: "Two.", Head: head}))
	}
	edited := w.requested(w.author, "", v1alpha1.LaneSpec{Head: "topic"})
	expect.NoError(t, w.patch(w.author, edited, "spec: {head: "+first.Status.Branch+"}"))
	refused(edited)

	w.published(w.author, "second", v1alpha1.LaneSpec{Brief: "Two.", Continues: "first"})
	expect.NoError(t, w.root.Delete(t.Context(), first))
	expect.NoError(t, w.patch(w.root, first, "metadata: {finalizers: null}"))
	refused(w.requested(w.author, "third", v1alpha1.LaneSpec{Brief: "Three.", Continues: "second"}))

	apart := w.requested(w.author, "", v1alpha1.LaneSpec{Brief: "Other.", Head: "lanekeeper/" + w.name + "/other"})
	w.setStatus(apart, in(v1alpha1.PhaseReviewing))
	expect.NoError(t, w.annotate(w.insider, apart, signOff, revision))
}

func TestAFollowUpCannotNameAnEarlierAskerItself(t *testing.T) {
	w := newWorkspace(t)
	w.published(w.author, "first", v1alpha1.LaneSpec{Brief: "One.", AskedBy: []v1alpha1.Asker{{Login: "dana"}}})
	lane := w.requested(w.author, "second", v1alpha1.LaneSpec{Brief: "Two.", Continues: "first", AskedBy: []v1alpha1.Asker{{Login: "dana", User: "nobody"}}})
	w.setStatus(lane, in(v1alpha1.PhaseReviewing))
	expect.Error(t, w.annotate(w.security, lane, signOff, revision), "nobody can sign off", "dana")
	expect.NoError(t, w.patch(w.owner, lane, `spec: {askedBy: [{login: dana, user: "oidc:dana"}]}`))
	expect.NoError(t, w.patch(w.owner, lane, `spec: {brief: Two again.}`))
	expect.NoError(t, w.annotate(w.security, lane, signOff, revision))
}

func TestPluginContinue(t *testing.T) {
	w := newWorkspace(t)
	w.published(w.author, "first", v1alpha1.LaneSpec{Brief: "One.", Ref: "release", Scope: []v1alpha1.Glob{"docs/**"}})
	w.published(w.author, "verifies", v1alpha1.LaneSpec{Head: "topic"})
	w.setStatus(w.requested(w.author, "asks", v1alpha1.LaneSpec{Brief: "Why?", Mode: v1alpha1.ModeReadOnly}), in(v1alpha1.PhaseSucceeded))
	for name, phase := range map[string]v1alpha1.Phase{"reviewed": v1alpha1.PhaseReviewing, "stuck": v1alpha1.PhaseBlocked} {
		w.setStatus(w.requested(w.author, name, v1alpha1.LaneSpec{Brief: "Open."}), in(phase))
	}
	follows := in(v1alpha1.PhaseReviewing)
	follows.Until, follows.PullRequest = v1alpha1.UntilMerged, &v1alpha1.PullRequest{URL: "https://git.example.com/pulls/9", Number: 9}
	w.setStatus(w.requested(w.author, "follows", v1alpha1.LaneSpec{Brief: "Open."}), follows)

	for _, c := range []call{
		{line: "continue first", code: 2, want: says("--message")},
		{line: "continue gone -m More.", code: 1, want: says("no lane gone", "lanekeeper/"+w.name+"/gone")},
		{line: "continue reviewed -m More.", code: 1, want: says("has not finished", "kubectl lane reject reviewed")},
		{line: "continue stuck -m More.", code: 1, want: says("kubectl lane retry stuck")},
		{line: "continue follows -m More.", code: 1, want: says("/lane TEXT", "pulls/9")},
		{line: "continue verifies -m More.", code: 1, want: says("ran no agent")},
		{line: "continue first -m Why? --mode ReadOnly", code: 1, want: says("cannot take over")},
		{line: "continue first -m More. --name asks", code: 2, want: says("another --name")},
		{line: "continue first -m More. -o yaml", want: says("continues: first", "ref: release", "docs/**", "brief: More.")},
		{line: "continue first -m More.", want: says("/first-", "already exists")},
		{line: "continue first -m More. --wait --timeout 1ms", code: 5, want: says("already exists")},
		{line: "continue first -m Other.", code: 1, want: says("lane first-", "continue that one")},
		{line: "continue asks -m And+why? -o yaml", want: says("mode: ReadOnly")},
		{line: "continue asks -m Do+it. --mode Change --name do -o yaml", want: says("mode: Change")},
	} {
		c.by = w.author
		w.plugin(c)
	}
	lane := newLane(w.name)
	lane.Name = "do"
	expect.Error(t, w.patch(w.owner, lane, "spec: {continues: first}"), "continues cannot change")
}
