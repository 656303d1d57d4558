package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func endedAs(phase v1alpha1.Phase, why string, history ...v1alpha1.Run) *v1alpha1.AgentLane {
	lane := laneIn(phase, "c0ffee", history...)
	lane.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: why, LastTransitionTime: metav1.NewTime(today)}}
	return lane
}

// mergedRecord is that of a lane that added a file.
func mergedRecord(t *testing.T, brief, path string) Record {
	content, err := os.ReadFile(path)
	expect.NoError(t, err)
	lane, file := endedAs(v1alpha1.PhaseSucceeded, reason.Merged), File{Path: filepath.Base(path)}
	for line := range strings.SplitSeq(string(content), "\n") {
		file.Lines = append(file.Lines, "+"+line)
	}
	lane.Spec.Brief = brief
	records, err := Derive(lane, decisions.Ledger{}, Sources{Files: []File{file}}, scanner(t))
	expect.NoError(t, err)
	return records[0]
}

func TestMergedCode(t *testing.T) {
	token := "ghp_" + "x7Kq2mVb9Lr4Tz8Nc1Yd5Hf3Jw6Ps0Ag2Ue9"
	key := func(middle string) string {
		return "-----BEGIN RSA PRIVATE" + " KEY-----\n" + strings.Repeat(middle, 8) + "\n" + strings.Repeat("Zk3Jw6Ps", 8) + "\n-----END RSA PRIVATE" + " KEY-----\n"
	}
	type files = map[string]string
	for name, tc := range map[string]struct {
		before, after files
		want          string
	}{
		"code before its tests and docs": {
			files{"z.go": "package z\n\nfunc Old() {}\n"},
			files{"a.md": "type this\n", "b_test.go": "func TestGet() {}\n", "z.go": "package z\n\nimport \"x\"\n\nfunc Old() {}\n\nfunc (c *Cache) Get() {\n\tx.Y()\n}\n"},
			"\nNames: Get, TestGet\nExcerpt:\nz.go:\n+func (c *Cache) Get() {\n+\tx.Y()\n+}\na.md:\n+type this",
		},
		"CRLF and a byte-order mark": {nil, files{"a b.py": "\ufeffclass Cart:\r\n  async def total(self): pass\r\n"},
			"\nNames: Cart, total\nExcerpt:\na b.py:\n+class Cart:\n+  async def total(self): pass"},
		"a rename": {files{"old.ts": "1\n2\n3\n4\n5\n6\n7\n8\n9\n" + strings.Repeat("same\n", 20)}, files{"new.ts": "1\n2\n3\n4\n5\n6\n7\n8\n9\n" + strings.Repeat("same\n", 20) + "export const a = 1\n"},
			"\nNames: a\nExcerpt:\nnew.ts:\n+export const a = 1"},
		"content that looks like a header": {nil, files{"a": "++ b/x\ndiff --git a/x b/x\n"}, "\nExcerpt:\na:\n+++ b/x\n+diff --git a/x b/x"},
		"secrets and terms":                {nil, files{"a": "t = " + token + "\n", "bluebird.go": "func F() {}\n"}, "\nExcerpt:\na:\n+t = [redacted]"},
		"a secret across the cut": {nil, files{"a": strings.Repeat("x", maxExcerpt-20) + " " + token + "\n"},
			"\nExcerpt:\na:\n+" + strings.Repeat("x", maxExcerpt-20) + " [redacted]"},
		"a line inside a key": {files{"a": key("x7Kq2mVb")}, files{"a": key("9Lr4Tz8N")}, "\nExcerpt:\na:\n+[redacted]"},
		"deleted, binary, generated and drafts": {files{"gone": "func Gone() {}\n"}, files{
			"bin": "\x00\x01", "min.js": "a\n" + strings.Repeat("x", maxLineSize) + "\n", "lock": strings.Repeat("line\n", maxFileSize/4), ".adlc/drafts/x.md": "Draft\n"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			tree := func(content files) string {
				shell.Run(t, dir, "git init; rm -f ./*")
				for name, data := range content {
					expect.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
					expect.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600))
				}
				return shell.Run(t, dir, "git add -A; git write-tree")
			}
			changed, err := ChangedFiles(strings.NewReader(shell.Run(t, dir, `git diff-tree -r -p --binary --find-renames "$@"`, tree(tc.before), tree(tc.after))))
			expect.NoError(t, err)
			records, err := Derive(endedAs(v1alpha1.PhaseSucceeded, reason.Merged), decisions.Ledger{}, Sources{Files: changed}, scanner(t, "bluebird"))
			expect.NoError(t, err)
			expect.Alike(t, "records", len(records), 1)
			shown := Recollections(WithExcerpts(records))[0]
			expect.Alike(t, "the memory", shown.Kind+": "+shown.Text, "merged: Cache prices."+tc.want)
		})
	}
}

func TestAPromptCanShowAllOfAMergedRecord(t *testing.T) {
	var code strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&code, "func F%d() {}\n", i)
	}
	path := filepath.Join(t.TempDir(), "a.go")
	expect.NoError(t, os.WriteFile(path, []byte(code.String()), 0o600))
	if size := len(WithExcerpts([]Record{mergedRecord(t, strings.Repeat("Cache it. ", 999), path)})[0].Text); size < 1900 || size > 2<<10 {
		t.Errorf("it has %d bytes", size)
	}
}
