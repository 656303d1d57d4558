package cli

import (
	"bytes"
	"crypto/ed25519"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestAuditVerify(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("KUBECONFIG", filepath.Join(t.TempDir(), "none"))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) string { return shell.Run(t, ".", `git "$@"`, args...) }
	save := func(name, content string) { shell.Write(t, ".", map[string]string{name: content}) }
	git("init", "--quiet")
	empty := git("write-tree")
	save("file", "work")
	git("add", "file")
	tree, base, otherBase := git("write-tree"), git("commit-tree", empty, "-m", "base"), git("commit-tree", empty, "-m", "other")
	commit := git("commit-tree", tree, "-p", base, "-m", "work")
	otherTree := git("commit-tree", empty, "-p", base, "-m", "work")
	git("replace", otherTree, commit)

	key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	public := string(expect.Must(dsse.EncodeKeys([]ed25519.PublicKey{ed25519.PublicKey(key[ed25519.SeedSize:])})))
	other := string(expect.Must(dsse.EncodeKeys([]ed25519.PublicKey{make([]byte, ed25519.PublicKeySize)})))
	seal := func(mode v1alpha1.Mode, phase v1alpha1.Phase, commit string) string {
		return string(expect.Must(audit.Seal(audit.Compose(audit.Input{Ending: audit.EndingClosed, Lane: &v1alpha1.AgentLane{
			Spec:   v1alpha1.LaneSpec{Mode: mode},
			Status: v1alpha1.LaneStatus{Phase: phase, BaseCommit: base, Tree: tree, Commit: commit},
		}}), key)))
	}
	record := seal(v1alpha1.ModeChange, v1alpha1.PhaseSucceeded, commit)
	onTopic := string(expect.Must(audit.Seal(audit.Compose(audit.Input{Ending: audit.EndingClosed, Lane: &v1alpha1.AgentLane{
		Spec:   v1alpha1.LaneSpec{Ref: "topic", Head: "work"},
		Status: v1alpha1.LaneStatus{Phase: v1alpha1.PhaseSucceeded, BaseCommit: base, Tree: tree, HeadCommit: commit},
	}}), key)))
	utf16 := func(s string) string {
		return string(expect.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(s))))
	}

	for name, tt := range map[string]struct {
		record, keys, commit string
		code                 int
		says                 string
	}{
		"the published commit":     {record, public, "", 0, "Verified: the lane succeeded"},
		"a squash of it":           {record, public, git("commit-tree", tree, "-p", base, "-m", "squash"), 0, "Verified"},
		"a retired key":            {record, other + public, "", 0, "Verified"},
		"saved by an editor":       {"\ufeff" + record + "\r\n", "\ufeff# ours\r\n\r\n" + strings.ReplaceAll(public, "\n", "\r\n"), "", 0, "Verified"},
		"saved by PowerShell":      {utf16(record), utf16(public), "", 0, "Verified"},
		"a changed byte":           {strings.Replace(record, `"payload":"e`, `"payload":"f`, 1), public, "", 1, "altered"},
		"another key":              {record, other, "", 1, "another key"},
		"another tree, replaced":   {record, public, otherTree, 1, "has the tree " + empty},
		"another base":             {record, public, git("commit-tree", tree, "-p", otherBase, "-m", "work"), 1, "another base"},
		"no base":                  {record, public, git("commit-tree", tree, "-m", "work"), 1, "another base"},
		"a cancelled lane":         {seal(v1alpha1.ModeChange, v1alpha1.PhaseCancelled, ""), public, commit, 3, "genuine, but the lane did not succeed"},
		"a lane that ran no check": {seal(v1alpha1.ModeScratch, v1alpha1.PhaseSucceeded, ""), public, commit, 3, "published nothing"},
		"a ref of the author's":    {onTopic, public, commit, 0, `Warning: the lane's author chose the ref "topic"`},
		"a commit yet to fetch":    {record, public, "nowhere", 2, "fetch it"},
		"a damaged key":            {record, public + other[:60], "", 2, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			save("record.json", tt.record)
			save("keys.pem", tt.keys)
			streams, _, out, errOut := genericiooptions.NewTestIOStreams()
			args := []string{"audit", "verify", "record.json", "--key=keys.pem"}
			if tt.commit != "" {
				args = append(args, "--commit="+tt.commit)
			}
			code := Run(t.Context(), args, streams)
			if said := out.String() + errOut.String(); code != tt.code || !strings.Contains(said, tt.says) {
				t.Errorf("got exit status %d, want %d and %q:\n%s", code, tt.code, tt.says, said)
			}
		})
	}
}
