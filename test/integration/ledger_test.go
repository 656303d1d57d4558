package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLedgerOnlyGrows(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.author, in(v1alpha1.PhaseReviewing))
	older := w.ledgerOf(lane)
	expect.NoError(t, w.annotate(w.security, lane, reject, revision+" No."))
	current := w.ledgerOf(lane)

	edited := func(edit func(*decisions.Ledger)) string {
		l := w.ledgerOf(lane)
		edit(&l)
		return l.String()
	}
	for name, forged := range map[string]string{
		"added entry": edited(func(l *decisions.Ledger) {
			l.Entries = append(l.Entries, decisions.Entry{Kind: decisions.SignOff, Subject: "security", Revision: revision, Author: "security"})
		}),
		"changed entry":     edited(func(l *decisions.Ledger) { l.Entries[0].Kind = decisions.SignOff }),
		"changed requester": edited(func(l *decisions.Ledger) { l.Requesters[0] = "nobody" }),
		"changed mark":      edited(func(l *decisions.Ledger) { l.Restored = true }),
		"not JSON":          "signed off",
	} {
		t.Run(name, func(t *testing.T) {
			expect.Error(t, w.annotate(w.root, lane, v1alpha1.AnnotationLedger, forged), "forged")
		})
	}

	expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationLedger, older.String()))
	expect.NoError(t, w.patch(w.author, lane, `metadata: {annotations: null}`))
	w.author.wantWarning(t)
	expect.NoError(t, w.annotate(w.security, lane, reject, revision+" No."))
	w.security.wantWarning(t, "already recorded")

	// Through the status subresource, metadata is ignored.
	lane.Annotations[v1alpha1.AnnotationLedger] = older.String()
	w.setStatus(lane, lane.Status)

	if diff := cmp.Diff(current, w.ledgerOf(lane)); diff != "" {
		t.Errorf("ledger (-want +got):\n%s", diff)
	}
}

func TestDecisionsAtCreationNeverCount(t *testing.T) {
	w := newWorkspace(t)
	lane := newLane(w.name)
	lane.Annotations = map[string]string{signOff: revision, v1alpha1.AnnotationCancel: "Early."}
	expect.NoError(t, w.root.Create(t.Context(), lane))
	w.root.wantWarning(t, signOff+" does not count", v1alpha1.AnnotationCancel+" does not count")

	w.setStatus(lane, in(v1alpha1.PhaseReviewing))
	expect.NoError(t, w.annotate(w.security, lane, "example.com/ticket", "7"))
	if diff := cmp.Diff(decisions.Ledger{Version: 1, Requesters: []string{"root"}}, w.ledgerOf(lane)); diff != "" {
		t.Errorf("ledger (-want +got):\n%s", diff)
	}
}

func TestRestoreFromBackup(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.author, in(v1alpha1.PhaseReviewing))
	expect.NoError(t, w.annotate(w.security, lane, signOff, revision))
	expect.NoError(t, w.patch(w.root, lane.DeepCopy(), "metadata: {finalizers: null}")) // no operator is here to seal it
	expect.NoError(t, w.author.Delete(t.Context(), lane))

	lane.ResourceVersion = ""
	expect.NoError(t, w.root.Create(t.Context(), lane))
	w.root.wantWarning(t, "backup", v1alpha1.AnnotationRetry)
	if diff := cmp.Diff(decisions.Ledger{Version: 1, Requesters: []string{"author", "root"}, Restored: true}, w.ledgerOf(lane)); diff != "" {
		t.Errorf("ledger (-want +got):\n%s", diff)
	}
	expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationRetry, "Restored."))
}

func TestReapplyChangesNothing(t *testing.T) {
	w := newWorkspace(t)
	const manifest = `---
{apiVersion: lanekeeper.dev/v1alpha1, kind: AgentLane, metadata: {name: %s, annotations: {%s}},
  spec: {brief: Fix the redirect., dependencies: [], suspend: false}}`
	for name, flag := range map[string]string{"client": "--server-side=false", "server": "--server-side"} {
		t.Run(name, func(t *testing.T) {
			apply := func(annotations string) *v1alpha1.AgentLane {
				output, err := w.kubectl(fmt.Sprintf(manifest, name, annotations), "apply", flag, "--as=author", "-n", w.name, "-f", "-")
				expect.NoError(t, err)
				if strings.Contains(output, "Warning") {
					t.Errorf("got a warning: %s", output)
				}
				var lane v1alpha1.AgentLane
				expect.NoError(t, w.admin.Get(t.Context(), client.ObjectKey{Namespace: w.name, Name: name}, &lane))
				return &lane
			}
			lane := apply("")
			w.setStatus(lane, in(v1alpha1.PhaseReviewing))
			expect.NoError(t, w.annotate(w.security, lane, signOff, revision))

			const verify = "lanekeeper.dev/verify: again"
			if first, second := apply(verify), apply(verify); first.ResourceVersion != second.ResourceVersion || second.Generation != 1 {
				t.Errorf("generation %d, and the second apply changed the lane:\n%s", second.Generation, cmp.Diff(first, second))
			}
			apply("")
			w.wantEntries(t, lane,
				decisions.Entry{Kind: decisions.SignOff, Subject: "security", Revision: revision, Author: "security"},
				decisions.Entry{Kind: decisions.Verify, Revision: revision, Note: "again", Author: "author"})
		})
	}
}

func TestOnlyTheLedgerIsPatched(t *testing.T) {
	w := newWorkspace(t)
	got, err := w.kubectl(`---
{apiVersion: lanekeeper.dev/v1alpha1, kind: AgentLane, metadata: {name: plain}, spec: {brief: Fix it., scope: [], suspend: false}}`,
		"create", "-n", w.name, "-f", "-", "-o", "jsonpath={.spec} {.status}")
	expect.NoError(t, err)
	if want := `{"brief":"Fix it.","scope":[],"suspend":false} {"observedGeneration":-1}`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
