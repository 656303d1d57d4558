package memory

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

var today = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

func scanner(t *testing.T, terms ...string) *scan.Scanner {
	s, err := scan.New(protocol.Scan{Terms: terms})
	expect.NoError(t, err)
	return s
}

func laneIn(phase v1alpha1.Phase, commit string, history ...v1alpha1.Run) *v1alpha1.AgentLane {
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Name: "cache", UID: "one"},
		Spec:       v1alpha1.LaneSpec{Brief: "Cache prices.", Scope: []v1alpha1.Glob{"src/**"}},
		Status:     v1alpha1.LaneStatus{Phase: phase, Commit: commit, History: history},
	}
}

func ended(minutes time.Duration, step v1alpha1.Step, outcome v1alpha1.Outcome, message string) v1alpha1.Run {
	return v1alpha1.Run{Step: step, Outcome: outcome, Message: message, EndTime: &metav1.Time{Time: today.Add(minutes * time.Minute)}}
}

func said(kind decisions.Kind, notes ...string) (l decisions.Ledger) {
	for _, note := range notes {
		l.Entries = append(l.Entries, decisions.Entry{Kind: kind, Note: note, Time: today})
	}
	return l
}

func TestDerive(t *testing.T) {
	const task = "\nTask: Cache prices."
	token := "ghp_" + "x7Kq2mVb9Lr4Tz8Nc1Yd5Hf3Jw6Ps0Ag2Ue9"
	asked := ended(-1, v1alpha1.StepAgent, v1alpha1.OutcomeInterrupted, "the agent asked: For how long?")
	asked.Question = "For how long?"
	failed := func(at time.Duration) v1alpha1.Run {
		run := ended(at, v1alpha1.StepVerify, v1alpha1.OutcomeCompleted, "test failed")
		run.Reason = reason.CheckFailed
		return run
	}
	var many []string
	for i := range 100 {
		many = append(many, fmt.Sprintf("pkg/p%d/f%d.go", i%2, i))
	}
	for name, tc := range map[string]struct {
		lane    *v1alpha1.AgentLane
		ledger  decisions.Ledger
		changed []string
		want    []string
	}{
		"shipped": {
			lane: laneIn(v1alpha1.PhaseSucceeded, "c0ffee"), changed: []string{"src/a.go", ".adlc/drafts/x.md"},
			want: []string{"accepted [src/a.go] Cache prices."},
		},
		"many files give way to directories": {
			lane: laneIn(v1alpha1.PhaseSucceeded, "c0ffee"), changed: many,
			want: []string{"accepted [pkg/p0 pkg/p1] Cache prices."},
		},
		"succeeded without publishing":    {lane: laneIn(v1alpha1.PhaseSucceeded, "")},
		"a question that nobody answered": {lane: laneIn(v1alpha1.PhaseCancelled, "", asked), ledger: said(decisions.Cancel, "No longer wanted.")},
		"rejected, with the scope for paths": {
			lane: laneIn(v1alpha1.PhaseCancelled, ""), ledger: said(decisions.Reject, "No globals.", "Too slow.\x1b[2J"),
			want: []string{"rejected [src/**] No globals." + task, "rejected [src/**] Too slow.\uFFFD[2J" + task},
		},
		"an answer": {
			lane:   laneIn(v1alpha1.PhaseFailed, "", asked, failed(1)),
			ledger: said(decisions.Retry, "60", "1780315200"),
			want:   []string{"corrected [src/**] Q (an agent's words, unchecked): For how long?\nA: 60" + task},
		},
		"guidance after a failure": {
			lane: laneIn(v1alpha1.PhaseFailed, "",
				failed(-2), ended(-1, v1alpha1.StepDiagnose, v1alpha1.OutcomeCompleted, "exited")),
			ledger: said(decisions.Retry, "Prices are in cents."),
			want:   []string{"corrected [src/**] Q: test failed. What should be done?\nA: Prices are in cents." + task},
		},
		"retries that say nothing": {
			lane:   laneIn(v1alpha1.PhaseFailed, ""),
			ledger: said(decisions.Retry, "2", "please try again", "Mon Jun  1 12:00:00 UTC 2026", "2026-06-01T12:00:00Z", "0b6e4c1a-7c1e-4f0a-9d55-3f2a1b0c9d8e"),
		},
		"vocabulary": {
			lane:   laneIn(v1alpha1.PhaseFailed, ""),
			ledger: said(decisions.SignOff, "Fine. A basket means an unpaid order. It means a lot.\r\nKeep `PriceBook` small.", "「引当」とは在庫を確保することです。", "```\n`skipped`\n```"),
			want:   []string{"vocabulary [] A basket means an unpaid order.", "vocabulary [] 「引当」とは在庫を確保することです。", "vocabulary [] Keep `PriceBook` small."},
		},
		"secrets and the contract's terms": {
			lane: laneIn(v1alpha1.PhaseFailed, ""), ledger: said(decisions.Reject, "Drop `"+token+"` from Bluebird."), changed: []string{"bluebird/a.go", "b.go"},
			want: []string{"rejected [b.go] Drop `[redacted]` from [redacted]." + task},
		},
	} {
		t.Run(name, func(t *testing.T) {
			records, err := Derive(tc.lane, tc.ledger, Sources{Changed: tc.changed}, scanner(t, "bluebird"))
			expect.NoError(t, err)
			var got []string
			for _, r := range records {
				got = append(got, fmt.Sprint(r.Kind, " ", r.Paths, " ", r.Text))
				expect.Alike(t, "the result", protocol.MemoryID.FindString("see "+r.ID+"."), r.ID)
			}
			expect.Alike(t, "the result", got, tc.want)
			expect.Alike(t, "the result", len(slices.Compact(slices.Sorted(slices.Values(idsOf(records))))), len(records))
		})
	}
}

func TestDeriveKeepsIDsUnderOtherRules(t *testing.T) {
	lane, notes := laneIn(v1alpha1.PhaseSucceeded, "c0ffee"), said(decisions.Reject, "No globals.")
	before, err := Derive(lane, notes, Sources{}, scanner(t))
	expect.NoError(t, err)
	after, err := Derive(lane, notes, Sources{}, scanner(t, "globals", "prices"))
	expect.NoError(t, err)
	expect.Alike(t, "the result", idsOf(after), idsOf(before))
}

type brokenScanner struct{}

func (brokenScanner) Redact([]byte) ([]byte, error) { return nil, os.ErrInvalid }

func TestDeriveRefuses(t *testing.T) {
	if _, err := Derive(laneIn(v1alpha1.PhaseBlocked, ""), said(decisions.Reject, "No."), Sources{}, scanner(t)); !errors.Is(err, ErrOpen) {
		t.Errorf("an open lane: %v", err)
	}
	if records, err := Derive(laneIn(v1alpha1.PhaseFailed, ""), said(decisions.Reject, "No."), Sources{}, brokenScanner{}); err == nil || records != nil {
		t.Errorf("without a scan: %v, %v", records, err)
	}
}

func TestChangedPaths(t *testing.T) {
	dir := t.TempDir()
	tree := func(files map[string]string) string {
		for name, content := range files {
			expect.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
		return shell.Run(t, dir, "git add -A; git write-tree")
	}
	shell.Run(t, dir, "git init")
	base := tree(map[string]string{"old name": "moved\n", "kept": "same\n"})
	expect.NoError(t, os.Rename(filepath.Join(dir, "old name"), filepath.Join(dir, "新しい")))
	head := tree(map[string]string{"a b.txt": "diff --git a/fake b/fake\n", "価格.bin": "\x00\x01", "long": strings.Repeat("x", 16<<10-1) + "rename to fake\n"})
	got, err := ChangedPaths(strings.NewReader(shell.Run(t, dir, `git diff-tree -r -p --binary --find-renames "$@"`, base, head)))
	expect.NoError(t, err)
	expect.Alike(t, "the result", slices.Sorted(slices.Values(got)), []string{"a b.txt", "long", "old name", "価格.bin", "新しい"})
}
