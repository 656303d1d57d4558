package memory

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func remark(kind decisions.Kind, id, role, note string) decisions.Entry {
	return decisions.Entry{Kind: kind, Subject: role, Note: note, Time: today, Forge: &decisions.Origin{ID: id}}
}

func TestReviewsAreRememberedHoweverALaneEnds(t *testing.T) {
	asked := ended(-2, v1alpha1.StepAgent, v1alpha1.OutcomeInterrupted, "")
	asked.Question = "For how long?"
	look := ended(-1, v1alpha1.StepFollow, v1alpha1.OutcomeCompleted, "the pull request is Open")
	ledger := decisions.Ledger{Entries: []decisions.Entry{
		remark(decisions.Reject, "1", "lead", "No globals."), remark(decisions.Reject, "1", "security", "No globals."),
		remark(decisions.Request, "2", "", "Name it Bluebird."), remark(decisions.Retry, "3", "", "An hour."),
		remark(decisions.SignOff, "4", "lead", "Looks good, thanks!"),
		remark(decisions.SignOff, "5", "qa", "Skipping the lock seems safe enough here."), remark(decisions.Withdraw, "5", "qa", ""),
		remark(decisions.SignOff, "6", "security", "Next time, bound the cache by size."),
	}}
	reviews := []string{
		"rejected No globals.", "requested Name it [redacted].", "corrected Q (an agent's words, unchecked): For how long?\nA: An hour.",
		"approved Next time, bound the cache by size.",
	}
	for _, tc := range []struct {
		phase v1alpha1.Phase
		why   string
		also  []string
	}{
		{v1alpha1.PhaseSucceeded, reason.Merged, []string{"merged Cache prices."}},
		{v1alpha1.PhaseSucceeded, reason.MergedUnverified, nil},
		{v1alpha1.PhaseCancelled, reason.PullRequestClosed, nil},
	} {
		records, err := Derive(endedAs(tc.phase, tc.why, asked, look), ledger, Sources{}, scanner(t, "bluebird"))
		expect.NoError(t, err)
		var got []string
		for _, r := range records {
			got = append(got, fmt.Sprint(r.Kind, " ", strings.TrimSuffix(r.Text, "\nTask: Cache prices.")))
		}
		expect.Alike(t, tc.why, got, append(tc.also, reviews...))
	}
}

func TestTheEndOfALongReviewIsRecalled(t *testing.T) {
	const last = "On src/b.go, line 9: Round half to even.\n\nBanks do."
	whole := "Nearly." + strings.Repeat("\n\nOn src/a.go, line 1: "+strings.Repeat("Shorten this. ", 110), 2) + "\n\n" + last
	e := remark(decisions.Request, "1", "", whole[:decisions.MaxNote])
	e.Forge.Text = &v1alpha1.Artifact{Name: "7/review-1.md"}
	from := Sources{Changed: []string{"src/a.go", "src/b.go"}, Reviews: map[v1alpha1.Artifact]string{*e.Forge.Text: whole}}
	records, err := Derive(endedAs(v1alpha1.PhaseCancelled, reason.PullRequestClosed), decisions.Ledger{Entries: []decisions.Entry{e}}, from, scanner(t))
	expect.NoError(t, err)
	x := NewIndex()
	for _, r := range records {
		x.Add(r)
	}
	found := x.Search(protocol.MemoryQuery{Days: 1, Text: "rounding"}, today)
	expect.Alike(t, "matches", len(found), 1)
	expect.Alike(t, "the comment", fmt.Sprint(found[0].Paths, found[0].Text), "[src/b.go]… "+last+"\nTask: Cache prices.")
}

func TestSplitIsBounded(t *testing.T) {
	parts := split(strings.Repeat("価", 100_000))
	expect.Alike(t, "parts", len(parts), maxParts)
	for _, part := range parts {
		if len(part) > maxPart+len("…  …") || !utf8.ValidString(part) {
			t.Errorf("a part has %d bytes: %q", len(part), part)
		}
	}
}
