package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestDecide(t *testing.T) {
	w := newWorkspace(t)
	for _, tc := range []struct {
		name       string
		by         *user
		key, value string
		want       decisions.Entry
		refusal    []string
	}{
		{name: "sign off", by: w.security, key: signOff, value: revision, want: decisions.Entry{Kind: decisions.SignOff, Subject: "security"}},
		{
			name: "sign off, loosely typed", by: w.security, key: signOff, value: " " + revision + "\tRead it all.\r\n",
			want: decisions.Entry{Kind: decisions.SignOff, Subject: "security", Note: "Read it all."},
		},
		{name: "sign off in no role", by: w.reviewer, key: signOff, value: revision, refusal: []string{"lacks the verb signoff", "named security"}},
		{name: "sign off as an author", by: w.author, key: signOff, value: revision, refusal: []string{"lacks the verb signoff"}},
		{name: "sign off in another role", by: w.security, key: v1alpha1.AnnotationSignOffPrefix + "maintainer", value: revision, refusal: []string{"named maintainer"}},
		{name: "sign off in an unknown role", by: w.root, key: v1alpha1.AnnotationSignOffPrefix + "legal", value: revision, refusal: []string{"maintainer, security"}},
		{name: "sign off one's own", by: w.insider, key: signOff, value: revision, refusal: []string{"insider requested this lane"}},
		{name: "sign off as a service account", by: w.robot, key: signOff, value: revision, refusal: []string{"is a service account"}},
		{name: "sign off a stale revision", by: w.security, key: signOff, value: otherRevision, refusal: []string{"stale", revision}},
		{name: "sign off a short revision", by: w.security, key: signOff, value: revision[:12], refusal: []string{"in full", revision}},
		{name: "sign off no revision", by: w.security, key: signOff, refusal: []string{"in full"}},

		{name: "reject", by: w.security, key: reject, value: revision + " Open redirect.", want: decisions.Entry{Kind: decisions.Reject, Subject: "security", Note: "Open redirect."}},
		{name: "reject without a note", by: w.security, key: reject, value: revision, refusal: []string{"a note must follow"}},
		{name: "reject in no role", by: w.reviewer, key: reject, value: revision + " No.", refusal: []string{"lacks the verb signoff"}},
		{name: "reject a stale revision", by: w.security, key: reject, value: otherRevision + " No.", refusal: []string{"stale"}},
		{name: "reject as a service account", by: w.robot, key: reject, value: revision + " No.", refusal: []string{"is a service account"}},

		{name: "bypass", by: w.security, key: bypass, value: revision + " Linter bug.", want: decisions.Entry{Kind: decisions.Bypass, Subject: "lint", Note: "Linter bug."}},
		{name: "bypass without a reason", by: w.security, key: bypass, value: revision, refusal: []string{"a note must follow"}},
		{name: "bypass without the verb", by: w.author, key: bypass, value: revision + " Why not.", refusal: []string{"lacks the verb bypass"}},
		{name: "bypass as a service account", by: w.robot, key: bypass, value: revision + " Why not.", refusal: []string{"only a person"}},
		{name: "bypass a firm check", by: w.root, key: v1alpha1.AnnotationBypassPrefix + "test", value: revision + " Why not.", refusal: []string{"no bypassable check named test"}},
		{name: "bypass policy", by: w.root, key: v1alpha1.AnnotationBypassPrefix + "policy", value: revision + " Why not.", refusal: []string{"a built-in requirement cannot"}},
		{name: "bypass a scan", by: w.root, key: v1alpha1.AnnotationBypassPrefix + "scan/security", value: revision + " Why not.", refusal: []string{"a built-in requirement cannot"}},

		{name: "verify", by: w.author, key: v1alpha1.AnnotationVerify, value: "1", want: decisions.Entry{Kind: decisions.Verify, Note: "1"}},
		{name: "retry", by: w.robot, key: v1alpha1.AnnotationRetry, value: "Use fetch.", want: decisions.Entry{Kind: decisions.Retry, Note: "Use fetch."}},
		{name: "rebase", by: w.author, key: v1alpha1.AnnotationRebase, value: "1", want: decisions.Entry{Kind: decisions.Rebase, Note: "1"}},
		{name: "rebase with only patch", by: w.security, key: v1alpha1.AnnotationRebase, value: "1", refusal: []string{"lacks the verb update"}},
		{name: "cancel", by: w.author, key: v1alpha1.AnnotationCancel, want: decisions.Entry{Kind: decisions.Cancel}},
		{name: "verify with only patch", by: w.security, key: v1alpha1.AnnotationVerify, value: "1", refusal: []string{"lacks the verb update"}},
		{name: "retry with only patch", by: w.security, key: v1alpha1.AnnotationRetry, value: "1", refusal: []string{"lacks the verb update"}},
		{name: "cancel with only patch", by: w.security, key: v1alpha1.AnnotationCancel, value: "1", refusal: []string{"lacks the verb update"}},
		{name: "cancel as a viewer", by: w.viewer, key: v1alpha1.AnnotationCancel, value: "1", refusal: []string{"cannot patch"}},

		{name: "a long note", by: w.author, key: v1alpha1.AnnotationRetry, value: strings.Repeat("a", 2001), refusal: []string{"shorten it to 2000"}},
		{name: "a misspelt key", by: w.author, key: "lanekeeper.dev/cancle", refusal: []string{"unknown annotation", v1alpha1.AnnotationCancel}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			lane := w.lane(w.insider, in(v1alpha1.PhaseReviewing))
			expect.Outcome(t, w.annotate(tc.by, lane, tc.key, tc.value), tc.refusal...)
			if tc.want.Kind == decisions.Bypass {
				tc.by.wantWarning(t, "verify afterwards")
			}
			tc.by.wantWarning(t)
			if tc.refusal != nil {
				w.wantEntries(t, lane)
				return
			}
			tc.want.Author, tc.want.Revision = tc.by.name, revision
			w.wantEntries(t, lane, tc.want)
			if w.ledgerOf(lane).Entries[0].Time.IsZero() {
				t.Error("the entry has no time")
			}
		})
	}
}

func TestDecideAtTheWrongTime(t *testing.T) {
	w := newWorkspace(t)
	for _, phase := range []v1alpha1.Phase{v1alpha1.PhasePublishing, v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed, v1alpha1.PhaseCancelled} {
		lane := w.lane(w.author, in(phase))
		for _, key := range []string{signOff, reject, bypass, v1alpha1.AnnotationVerify, v1alpha1.AnnotationRetry, v1alpha1.AnnotationRebase, v1alpha1.AnnotationCancel} {
			if phase == v1alpha1.PhaseSucceeded && key == v1alpha1.AnnotationVerify {
				continue // TestDecisionsByModeAndPhase
			}
			expect.Error(t, w.annotate(w.root, lane, key, revision+" Now."), "too late", string(phase))
		}
		expect.NoError(t, w.annotate(w.author, lane, "example.com/ticket", "7"))
	}

	lane := w.lane(w.author, v1alpha1.LaneStatus{})
	expect.Error(t, w.annotate(w.security, lane, signOff, ""), "no revision")
	// A status sent along with the decision is not the lane's.
	expect.Error(t, w.patch(w.security, lane, fmt.Sprintf(`{status: {revision: %q}, metadata: {annotations: {%s: %[1]q}}}`, revision, signOff)), "no revision")
}

func TestSeveralDecisionsInOneWrite(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.author, in(v1alpha1.PhaseReviewing))
	both := func(u *user, a, b string) error {
		return w.patch(u, lane, fmt.Sprintf(`metadata: {annotations: {%s: %[3]q, %[2]s: %[3]q}}`, a, b, revision+" Why."))
	}
	expect.Error(t, both(w.security, signOff, reject), "choose one")
	expect.Error(t, both(w.security, signOff, v1alpha1.AnnotationCancel), "lacks the verb update")
	expect.NoError(t, both(w.security, signOff, bypass))
	w.wantEntries(t, lane,
		decisions.Entry{Kind: decisions.Bypass, Subject: "lint", Revision: revision, Note: "Why.", Author: "security"},
		decisions.Entry{Kind: decisions.SignOff, Subject: "security", Revision: revision, Note: "Why.", Author: "security"})
}

func TestWhoMaySignOff(t *testing.T) {
	w := newWorkspace(t)
	lane := newLane(w.name)
	lane.Spec.RequestedFor = "Security"
	expect.NoError(t, w.author.Create(t.Context(), lane))
	expect.NoError(t, w.patch(w.author, lane, `spec: {requestedFor: null}`))
	w.setStatus(lane, in(v1alpha1.PhaseReviewing))
	expect.Error(t, w.annotate(w.security, lane, signOff, revision), "requested this lane")
	expect.Error(t, w.annotate(w.robot, lane, signOff, revision), "service account")

	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {reviewers: [{name: security, allowSelfSignOff: true, serviceAccounts: [robot]}]}`))
	expect.NoError(t, w.annotate(w.security, lane, signOff, revision))
	expect.NoError(t, w.annotate(w.robot, lane, signOff, revision+" Scanned."))
	w.wantEntries(t, lane,
		decisions.Entry{Kind: decisions.SignOff, Subject: "security", Revision: revision, Author: "security"},
		decisions.Entry{Kind: decisions.SignOff, Subject: "security", Revision: revision, Note: "Scanned.", Author: w.robot.name})
}

func TestRetryLimit(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.author, in(v1alpha1.PhaseBlocked))
	for _, value := range []string{"1", "2", "3"} {
		expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationRetry, value))
	}
	expect.Error(t, w.annotate(w.author, lane, v1alpha1.AnnotationRetry, "4"), "its 3 retries", "spec.budget.retries")
	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {budget: {retries: 4}}`))
	expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationRetry, "4"))
}
