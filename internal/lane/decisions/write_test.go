package decisions

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const revision = "0123456789abcdef0123456789abcdef"

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func stored(entries ...Entry) *v1alpha1.AgentLane {
	lane := &v1alpha1.AgentLane{Status: v1alpha1.LaneStatus{BaseCommit: "base", Revision: revision}}
	l := Ledger{Version: Version, Requesters: []string{"author"}, Entries: entries}
	lane.Annotations = map[string]string{v1alpha1.AnnotationLedger: l.String()}
	return lane
}

func annotated(old *v1alpha1.AgentLane, annotations map[string]string) Write {
	w := Write{Old: old, New: old.DeepCopy(), User: "user"}
	maps.Copy(w.New.Annotations, annotations)
	return w
}

func TestRecordKeys(t *testing.T) {
	for key, want := range map[string]string{
		"lanekeeper.dev/verify":           "",
		"notlanekeeper.dev/verify":        "",
		"lanekeeper.dev.example.com/x":    "",
		"lanekeeper.dev/rebase":           "",
		"lanekeeper.dev/verify-all":       "unknown annotation",
		"lanekeeper.dev/Cancel":           "unknown annotation",
		"Lanekeeper.dev/cancel":           "unknown annotation",
		"sign-off.lanekeeper.dev/a":       "unknown annotation",
		"signoff.lanekeeper.dev/":         "unknown annotation",
		"signoff.lanekeeper.dev":          "unknown annotation",
		"signoff.lanekeeper.dev/security": "",
	} {
		t.Run(key, func(t *testing.T) {
			w := annotated(stored(), map[string]string{key: revision})
			_, err := Record(w, noon)
			expect.Outcome(t, err, want)
			_, err = Record(Write{New: w.New}, noon)
			expect.Outcome(t, err, want)
			// A key that is already stored must not stand in the way of a cancel.
			_, err = Record(annotated(w.New, map[string]string{v1alpha1.AnnotationCancel: ""}), noon)
			expect.NoError(t, err)
		})
	}
}

func TestRecordLimits(t *testing.T) {
	filler := Entry{Kind: Verify, Note: strings.Repeat("a", MaxSize)}
	many := map[string]string{}
	for i := range maxDecisions + 1 {
		many[fmt.Sprint(v1alpha1.AnnotationBypassPrefix, i)] = revision
	}
	for name, tc := range map[string]struct {
		old         *v1alpha1.AgentLane
		annotations map[string]string
		want        string
	}{
		"the longest note":      {stored(), map[string]string{v1alpha1.AnnotationRetry: strings.Repeat("é", MaxNote/2)}, ""},
		"a longer note":         {stored(), map[string]string{v1alpha1.AnnotationRetry: strings.Repeat("é", MaxNote/2) + "a"}, "shorten"},
		"too many decisions":    {stored(), many, "split it"},
		"full":                  {stored(filler), map[string]string{v1alpha1.AnnotationVerify: "1"}, "full"},
		"full, no decision":     {stored(filler), map[string]string{"example.com/a": "1"}, ""},
		"full, cancel":          {stored(filler), map[string]string{v1alpha1.AnnotationCancel: "1"}, ""},
		"full, cancel and more": {stored(filler), map[string]string{v1alpha1.AnnotationCancel: "1", v1alpha1.AnnotationRetry: "1"}, "full"},
		"full, a second cancel": {stored(filler, Entry{Kind: Cancel}), map[string]string{v1alpha1.AnnotationCancel: "1"}, "full"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Record(annotated(tc.old, tc.annotations), noon)
			expect.Outcome(t, err, tc.want)
		})
	}
}

// Another mutating webhook may run between Record and Audit.
func TestAudit(t *testing.T) {
	for name, tc := range map[string]struct {
		edit func(*v1alpha1.AgentLane, *Ledger)
		want string
	}{
		"nothing":             {func(*v1alpha1.AgentLane, *Ledger) {}, ""},
		"another annotation":  {func(lane *v1alpha1.AgentLane, _ *Ledger) { lane.Annotations["example.com/a"] = "1" }, ""},
		"a decision":          {func(lane *v1alpha1.AgentLane, _ *Ledger) { lane.Annotations[v1alpha1.AnnotationCancel] = "1" }, "forged"},
		"the spec":            {func(lane *v1alpha1.AgentLane, _ *Ledger) { lane.Spec.Brief = "Other." }, "forged"},
		"the new author":      {func(_ *v1alpha1.AgentLane, l *Ledger) { l.Entries[1].Author = "other" }, "forged"},
		"an old entry's time": {func(_ *v1alpha1.AgentLane, l *Ledger) { l.Entries[0].Time = noon }, "forged"},
		"the new entry":       {func(_ *v1alpha1.AgentLane, l *Ledger) { l.Entries = l.Entries[:1] }, "forged"},
		"the requesters":      {func(_ *v1alpha1.AgentLane, l *Ledger) { l.Requesters = nil }, "forged"},
		"the version":         {func(_ *v1alpha1.AgentLane, l *Ledger) { l.Version++ }, "version"},
	} {
		t.Run(name, func(t *testing.T) {
			w := annotated(stored(Entry{Kind: Verify}), map[string]string{v1alpha1.AnnotationRetry: "1"})
			c, err := Record(w, noon)
			expect.NoError(t, err)
			tc.edit(w.New, &c.Ledger)
			w.New.Annotations[v1alpha1.AnnotationLedger] = c.Ledger.String()
			_, err = Audit(w)
			expect.Outcome(t, err, tc.want)
		})
	}

	_, err := Audit(Write{New: stored(), User: "author"})
	expect.NoError(t, err)
	_, err = Audit(Write{New: stored(Entry{Kind: SignOff}), User: "author"})
	expect.Outcome(t, err, "forged")
	_, err = Audit(Write{New: &v1alpha1.AgentLane{}})
	expect.Outcome(t, err, "MutatingWebhookConfiguration")
}

func TestLaneWithoutALedger(t *testing.T) {
	old := stored()
	clear(old.Annotations)
	old.Annotations["example.com/a"] = "1"

	w := annotated(old, nil)
	w.New.Spec.Suspend = true
	if !w.Idle() {
		t.Error("suspending is not idle")
	}
	for _, annotations := range []map[string]string{{v1alpha1.AnnotationRetry: "1"}, stored().Annotations} {
		w := annotated(old, annotations)
		if w.Idle() {
			t.Errorf("adding %v is idle", annotations)
		}
		_, err := Record(w, noon)
		expect.Outcome(t, err, "create it again")
	}
}

func TestRandomWritesOnlyAppend(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		history := []*v1alpha1.AgentLane{stored()}
		var entries []Entry
		for step := range 25 {
			// The user edits any earlier copy of the lane.
			old := history[len(history)-1]
			w := Write{Old: old, New: history[random.IntN(len(history))].DeepCopy(), User: fmt.Sprint("user", step)}
			a := annotations[random.IntN(len(annotations))]
			if a.kind.NamesRevision() {
				a.key += "subject"
			}
			switch random.IntN(5) {
			case 0:
				clear(w.New.Annotations)
			case 1:
				w.New.Spec.Brief = fmt.Sprint(step)
			default:
				w.New.Annotations[a.key] = fmt.Sprint(revision, " <", random.IntN(3))
			}

			c, err := Record(w, noon.Add(time.Duration(step)*time.Minute))
			if err != nil {
				t.Fatal(err)
			}
			w.New.Annotations[v1alpha1.AnnotationLedger] = c.Ledger.String()
			audited, err := Audit(w)
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range audited.Added {
				if e.Author != w.User || e.Kind != Amend && slices.ContainsFunc(entries, e.repeats) {
					t.Fatalf("%s added %+v to %+v", w.User, e, entries)
				}
			}
			entries = slices.Concat(entries, audited.Added)
			if diff := cmp.Diff(entries, c.Ledger.Entries, cmpopts.EquateEmpty()); diff != "" || len(audited.Needs()) != len(audited.Added) {
				t.Fatalf("%d permissions for %d new entries; entries (-want +got):\n%s", len(audited.Needs()), len(audited.Added), diff)
			}
			history = append(history, w.New)
		}
	}
}
