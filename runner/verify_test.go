package runner

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestInputsDigest(t *testing.T) {
	type run struct {
		definition, base string
		files            []git.File
	}
	digestOf := func(inputs []string, change func(*run)) string {
		r := run{"definition", "base", []git.File{
			{Path: "README.md", Entry: git.Entry{Mode: "100644", ID: "1"}},
			{Path: "src/a.js", Entry: git.Entry{Mode: "100644", ID: "2"}},
		}}
		change(&r)
		h := newInputsHash(r.definition, r.base, inputs)
		for _, f := range r.files {
			h.add(f)
		}
		return h.digest()
	}
	add := func(path string) func(*run) {
		return func(r *run) { r.files = append(r.files, git.File{Path: path, Entry: r.files[0].Entry}) }
	}
	src := []string{"src/**"}
	for _, tt := range []struct {
		name   string
		inputs []string
		change func(*run)
		reused bool
	}{
		{"nothing", nil, func(*run) {}, true},
		{"another file edited", src, func(r *run) { r.files[0].ID = "3" }, true},
		{"another file added", src, add("test/b.js"), true},
		{"any file, with no inputs", nil, func(r *run) { r.files[0].ID = "3" }, false},
		{"any file, with inputs that match none", []string{"scr"}, func(r *run) { r.files[0].ID = "3" }, false},
		{"content", src, func(r *run) { r.files[1].ID = "3" }, false},
		{"mode", src, func(r *run) { r.files[1].Mode = git.ModeSymlink }, false},
		{"renamed", src, func(r *run) { r.files[1].Path = "src/b.js" }, false},
		{"deleted", src, func(r *run) { r.files = r.files[:1] }, false},
		{"a dot file added", src, add("src/deep/.env"), false},
		{"a directory as the input", []string{"src"}, add("src/b.js"), false},
		{"definition", src, func(r *run) { r.definition = "other" }, false},
		{"base", src, func(r *run) { r.base = "other" }, false},
		{"a boundary moved", src, func(r *run) { r.definition, r.base = "definitionb", "ase" }, false},
	} {
		if reused := digestOf(tt.inputs, func(*run) {}) == digestOf(tt.inputs, tt.change); reused != tt.reused {
			t.Errorf("%s: the digest stays the same = %t, want %t", tt.name, reused, tt.reused)
		}
	}
}

// Stored Evidence is reused by these digests, so what they are made of must not change.
func TestEachCheckHasItsOwnInputs(t *testing.T) {
	l := newScanLane(t)
	l.change("mkdir src; touch a src/b z; rm old.txt")
	got, err := l.digestInputs(t.Context(), protocol.ResolvedCheck{Name: "all", Definition: "1"}, protocol.ResolvedCheck{Name: "some", Definition: "2", Inputs: []string{"src"}})
	expect.NoError(l.t, err)
	const empty = "\x00100644 e69de29bb2d1d6434b8b29ae775ad8c2e48c5391 "
	want := map[string]string{
		"all":  digest.Of([]byte("1\x00" + l.Work.Base + empty + "a" + empty + "src/b" + empty + "z\x00")),
		"some": digest.Of([]byte("2\x00" + l.Work.Base + empty + "src/b\x00")),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	l.Work.Tree = strings.Repeat("1", 40)
	if _, err := l.digestInputs(t.Context()); err == nil {
		t.Error("a tree that cannot be listed has digests")
	}
}

func TestASkippedCheckForcesNoRerun(t *testing.T) {
	reusable := map[string]string{"same": "earlier"}
	checks := []protocol.ResolvedCheck{{Name: "build", Reusable: reusable}, {Name: "test", After: []string{"build"}}, {Name: protocol.SecurityCheck}}
	for applies, want := range map[bool][]protocol.ResolvedCheck{
		false: {checks[0], checks[2]},
		true:  {{Name: "build"}, checks[1], checks[2]},
	} {
		choices := []protocol.Choice{{Check: "build", Applies: true}, {Check: "test", Applies: applies}}
		if diff := cmp.Diff(want, withoutNeededReuse(applying(checks, choices), map[string]string{"build": "same"})); diff != "" {
			t.Errorf("test applies = %t (-want +got):\n%s", applies, diff)
		}
	}
}

func TestThePolicyResult(t *testing.T) {
	l := newScanLane(t)
	l.Verify.Selection = protocol.Selection{Mode: protocol.ModeChange, Checks: []protocol.Candidate{{Name: "test"}}, Safeguards: protocol.Safeguards{Reviewer: "lead"}}
	l.Verify.Rules.Require = []policy.Require{{Name: "all", Reviewer: "lead"}}
	l.Verify.Rules.Forbid = []policy.Forbid{{Name: "stray", Paths: []string{"old/acme"}}}
	result := func(script string) protocol.CheckResult {
		l.change(script)
		verdict, err := l.judge(t.Context())
		expect.NoError(l.t, err)
		result, err := l.policyResult(t.Context(), verdict, "i")
		expect.NoError(l.t, err)
		return result
	}
	if got := result("true"); got.Passed || !strings.Contains(got.Summary, "nothing changed") {
		t.Errorf("an empty change: %+v", got)
	}

	expect.Equal(t, "an ordinary change is safe to push", result("touch a").SafeToPush, true)

	const workflow = "mkdir -p .github/workflows; touch .github/workflows/a.yml"
	l.Verify.LacksWorkflows = true
	expect.Equal(t, "a change without a workflow passes", result("touch b").Passed, true)
	l.change(workflow)
	verdict, err := l.judge(t.Context())
	expect.NoError(t, err)
	_, err = l.policyResult(t.Context(), verdict, "i")
	expect.Equal(t, "a workflow that cannot be pushed", problemOf(err).Obstacle, "WorkflowsPermissionMissing")
	l.Verify.LacksWorkflows = false
	expect.Equal(t, "one that can passes", result(workflow).Passed, true)

	got := result("rm -rf .github; mkdir .ci; touch .ci/acme")
	want := []policy.Review{{Role: "lead", Why: "rule all applies to every change, such as .ci/[redacted]; safeguard CI: the change touches .ci/[redacted]"}}
	if diff := cmp.Diff(want, got.Reviews); diff != "" || !got.Passed || got.SafeToPush || !strings.Contains(fmt.Sprint(got.Warnings), "old/[redacted]") {
		t.Errorf("got %+v\n%s", got, diff)
	}
	if log, _ := l.stored.Load(path.Base(got.Log.Name)); !strings.Contains(fmt.Sprintf("%s", log), "warning: "+strings.Join(got.Warnings, "")) {
		t.Errorf("the log is %s", log)
	}
}
