package decisions

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// admitted passes a write through both webhooks.
func admitted(t *testing.T, w Write) Ledger {
	t.Helper()
	c, err := Record(w, noon)
	expect.NoError(t, err)
	w.New.Annotations = map[string]string{v1alpha1.AnnotationLedger: c.Ledger.String()}
	_, err = Audit(w)
	expect.NoError(t, err)
	return c.Ledger
}

func TestACopyKeepsItsRequesters(t *testing.T) {
	lane := stored(Entry{Kind: SignOff, Subject: "security", Author: "reviewer"})
	admitted(t, Write{New: lane, User: "velero"})
	expect.Equal(t, "a copy of a copy", admitted(t, Write{New: lane, User: "admin"}),
		Ledger{Version: Version, Requesters: []string{"author", "velero", "admin"}, Restored: true})

	for value, want := range map[string]string{
		"{":             "requesters are not known",
		`{"version":2}`: "requesters are not known",
		Ledger{Version: Version, Requesters: []string{strings.Repeat("a", MaxSize)}}.String(): "more than 128 KiB",
	} {
		lane.Annotations[v1alpha1.AnnotationLedger] = value
		_, err := Record(Write{New: lane, User: "admin"}, noon)
		expect.Outcome(t, err, want)
	}
}

func TestAnAskerWithoutAUserCouldBeAnyone(t *testing.T) {
	lane := &v1alpha1.AgentLane{Spec: v1alpha1.LaneSpec{AskedBy: []v1alpha1.Asker{{Login: "dana", User: " "}, {Login: "kim", User: "oidc:kim"}}}}
	first := admitted(t, Write{New: lane, User: "ci"})
	expect.Outcome(t, first.independent(Entry{Author: "oidc:lee"}), "write dana=NAME")
	expect.Outcome(t, admitted(t, Write{New: lane.DeepCopy(), User: "admin"}).independent(Entry{Author: "oidc:lee"}), "write dana=NAME")

	named := lane.DeepCopy()
	named.Spec.AskedBy[0].User = "oidc:dana"
	second := admitted(t, Write{Old: lane, New: named, User: "owner"})
	for user, want := range map[string]string{"oidc:lee": "", "oidc:Dana": "requested this lane", "oidc:kim": "requested this lane", "owner": "requested this lane"} {
		expect.Outcome(t, second.independent(Entry{Author: user}), want)
	}
	if !first.precedes(second) {
		t.Error("an older copy of the ledger counts as forged")
	}

	// Sending a ledger without the logins does not clear them.
	sent := lane.DeepCopy()
	sent.Annotations[v1alpha1.AnnotationLedger] = Ledger{Version: Version, Requesters: first.Requesters}.String()
	expect.Equal(t, "the ledger", admitted(t, Write{Old: lane, New: sent, User: "oidc:dana"}), first)
}
