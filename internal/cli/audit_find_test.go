package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// shelf is a real archive, read without a gateway.
type shelf struct {
	archive.Archive
	key ed25519.PrivateKey
}

func newShelf(t *testing.T) shelf {
	blobs := expect.Must(store.Open(t.Context(), "file://"+t.TempDir()))
	t.Cleanup(func() { expect.NoError(t, blobs.Close()) })
	return shelf{archive.Archive{Blobs: blobs}, ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))}
}

func (s shelf) Keys(context.Context) ([]ed25519.PublicKey, error) {
	return []ed25519.PublicKey{ed25519.PublicKey(s.key[ed25519.SeedSize:])}, nil
}

func (s shelf) Find(ctx context.Context, lane, key string) ([]audit.Reference, error) {
	if key != "" {
		return s.ByCommit(ctx, "demo", []string{"tenant"}, key)
	}
	return s.ByLane(ctx, "demo", []string{"tenant"}, lane)
}

func (s shelf) Envelope(ctx context.Context, ref audit.Reference) ([]byte, error) {
	return s.Get(ctx, "demo", ref)
}

// seal stores the record of a lane that took the tag base to the branch lane. It returns a directory with record.json and keys.pem.
func (s shelf) seal(t *testing.T, origin, name string, day int, change func(*v1alpha1.LaneStatus, *bytes.Buffer)) string {
	ctx := t.Context()
	ids := strings.Fields(shell.Run(t, origin, `git rev-parse base lane 'lane^{tree}'
		for c in $(git rev-list base..lane); do git merge-base base $c; git rev-parse "$c^{tree}"; done`))
	lane := &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: name, UID: types.UID(name), CreationTimestamp: metav1.Date(2026, 1, day, 0, 0, 0, 0, time.UTC)},
		Spec:       v1alpha1.LaneSpec{Brief: "Fix it."},
		Status:     v1alpha1.LaneStatus{Phase: v1alpha1.PhaseSucceeded, BaseCommit: ids[0], Commit: ids[1], Tree: ids[2], Diff: &v1alpha1.Artifact{Name: "2/change.patch"}},
	}
	for revision := range slices.Chunk(ids[3:], 2) {
		lane.Status.History = append(lane.Status.History, v1alpha1.Run{BaseCommit: revision[0], Revision: digest.Revision(revision[0], revision[1])})
	}
	var diff bytes.Buffer
	expect.NoError(t, git.Open(git.Layout{Dir: filepath.Join(origin, ".git")}).Patch(ctx, ids[0], ids[2], &diff))
	if change != nil {
		change(&lane.Status, &diff)
	}
	if diff.Len() > 0 {
		expect.NoError(t, s.Blobs.Keep(ctx, store.ArtifactKey("demo", name, lane.Status.Diff.Name), diff.Bytes()))
	}
	statement := audit.Compose(audit.Input{Lane: lane, NamespaceUID: "tenant", Ending: audit.EndingClosed})
	envelope := expect.Must(audit.Seal(statement, s.key))
	expect.NoError(t, s.Put(ctx, &statement.Predicate, envelope))
	dir := t.TempDir()
	shell.Write(t, dir, map[string]string{"record.json": string(envelope), "keys.pem": string(expect.Must(dsse.EncodeKeys(expect.Must(s.Keys(ctx)))))})
	return dir
}

func verifyIn(t *testing.T, files, clone string, flags ...string) (int, string) {
	var out strings.Builder
	args := []string{"audit", "verify", filepath.Join(files, "record.json"), "--key=" + filepath.Join(files, "keys.pem"), "--dir=" + clone}
	return Run(t.Context(), append(args, flags...), genericiooptions.IOStreams{Out: &out, ErrOut: &out}), out.String()
}

// landingTools are for the scripts below. The file a has the same block twice.
const landingTools = `edit() { sed "$2" "$1" > .tmp; cat .tmp > "$1"; rm .tmp; }
save() { git add -A; git commit -q --allow-empty -m "${1:-work}"; }
move() { edit a 1,2d; echo "$1" >> other; save; }
stage() { git merge -q --squash lane >&2; }
squash() { stage; save "${1:-A message of my own}"; }
rebase() { git cherry-pick --no-merges base..lane >&2; }
fix() { edit a '30s/.*/fixed/'; }
`

func landingOrigin(t *testing.T, work string) string {
	dir := t.TempDir()
	shell.Run(t, dir, landingTools+`git init -q -b main; (seq 20; seq 101 120; seq 21 40; seq 101 120) > a; seq 50 > b; echo 1 > other; save
		echo 2 >> other; save; git tag base; git checkout -qb lane
		`+work+`; git checkout -q main`)
	return dir
}

func TestALandedChangeIsFoundAndVerified(t *testing.T) {
	const (
		trailer = `"$(printf 'Fix\n\n    Lanekeeper-Lane: demo/fix')"`
		three   = `edit a '30s/.*/tried/'; save; echo new > c; save; fix; save`
		older   = "The checks ran on the older base"
		another = "nor is its patch the recorded one"
	)
	forget := func(s *v1alpha1.LaneStatus, _ *bytes.Buffer) { s.History = nil }
	expire := func(_ *v1alpha1.LaneStatus, diff *bytes.Buffer) { diff.Reset() }
	reveal := func(_ *v1alpha1.LaneStatus, diff *bytes.Buffer) { diff.WriteString("+text that is in LFS\n") }
	for name, tt := range map[string]struct {
		work, land, clone, commit string
		record                    func(*v1alpha1.LaneStatus, *bytes.Buffer)
		found                     bool
		code, exact               int
		says                      string
	}{
		"a fast-forward":               {land: `git merge -q lane`, found: true, says: "is the recorded tree"},
		"a squash on the same base":    {land: `squash`, record: expire, found: true, says: "is the recorded tree"},
		"a squash":                     {land: `move; squash`, found: true, exact: 1, says: older},
		"a merge":                      {land: `move; git merge -q --no-edit lane`, record: expire, found: true, exact: 1, says: older},
		"a rebase":                     {land: `move; rebase`, found: true, exact: 1, says: older},
		"of every kind of file":        {work: `fix; mv b é; chmod +x a; printf '\0' > bin; ln -s a link; mkdir lib; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),lib"; save`, land: `move; edit b 1d; save; squash`, found: true, exact: 1, says: older},
		"whose stored diff shows LFS":  {land: `move; squash`, record: reveal, found: true, exact: 1, says: older},
		"whose diff expired":           {land: `move; squash`, record: expire, exact: 1, says: older},
		"but which has a trailer":      {land: `move; squash ` + trailer, record: expire, found: true, exact: 1, says: older},
		"after its squashed base":      {land: `git reset -q --hard base~; move; git checkout base .; edit a 1,2d; save; git cherry-pick lane`, clone: "--no-single-branch", found: true, exact: 1, says: older},
		"a squash of three":            {work: three, land: `move; squash`, found: true, exact: 1, says: older},
		"a rebase of three":            {work: three, land: `move; rebase`, found: true, exact: 1, says: older},
		"whose last undoes the first":  {work: `echo wrong > b; save; git checkout base b; fix; save`, land: `move; rebase`, found: true, exact: 1, says: older},
		"whose base moved between":     {work: `echo new > c; save; git checkout -q main; echo 3 >> other; save; git tag -f base; git checkout -q lane; git merge -q --no-edit main; fix; save`, land: `move; rebase`, found: true, exact: 1, says: older},
		"on the same base":             {work: three, land: `GIT_COMMITTER_NAME=Forge; rebase`, found: true, exact: 1, says: "makes the recorded tree"},
		"of others' commits":           {work: three, land: `move; rebase`, record: forget, found: true, code: 1, exact: 1, says: "fetch the recorded commit"},
		"with their branch":            {work: three, land: `move; rebase`, record: forget, clone: "--no-single-branch", found: true, exact: 1, says: older},
		"as a range":                   {work: three, land: `move; rebase`, record: forget, commit: "HEAD~3..HEAD", found: true, exact: 1, says: older},
		"as too long a range":          {work: three, land: `move; rebase`, commit: "HEAD~4..HEAD", found: true, code: 1, exact: 1, says: another},
		"as a range that runs back":    {land: `move; squash`, commit: "HEAD..HEAD~", found: true, code: 2, exact: 2, says: "not an ancestor"},
		"two of the three":             {work: three, land: `move; rebase; git reset -q --hard HEAD~`, code: 1, exact: 1, says: another},
		"one byte more":                {land: `move; stage; edit a 's/fixed/fixed /'; save ` + trailer, code: 1, exact: 1, says: another},
		"another mode too":             {land: `move; stage; chmod +x a; save`, code: 1, exact: 1, says: another},
		"a merge with more in it":      {land: `move; git merge -q --no-commit lane; echo more >> b; save`, code: 1, exact: 1, says: another},
		"at another place":             {land: `move; edit a '68s/.*/fixed/'; save`, code: 1, exact: 1, says: another},
		"a revert":                     {land: `move; squash; git revert --no-edit HEAD`, code: 1, exact: 1, says: another},
		"an empty commit after it":     {land: `move; squash; save`, code: 1, exact: 1, says: another},
		"on an older base":             {land: `git reset -q --hard base~; rebase`, clone: "--no-single-branch", code: 1, exact: 1, says: "not on a newer one"},
		"on a base beside it":          {land: `git reset -q --hard base~; echo > c; save; rebase`, clone: "--no-single-branch", code: 1, exact: 1, says: "not on a newer one"},
		"on an unrelated base":         {land: `git checkout -q --orphan new; save new; rebase`, clone: "--no-single-branch", code: 1, exact: 1, says: "not on a newer one"},
		"that undoes an earlier fix":   {land: `echo safe > b; save; move; stage; git checkout base b; save`, code: 1, exact: 1, says: "its patch is another"},
		"that undoes the last fix":     {land: `move; echo safe >> a; save; git revert -n HEAD; git cherry-pick -n lane; save`, found: true, code: 1, exact: 1, says: "nothing shows that"},
		"a later fix, undone":          {land: `move; squash; edit a 's/fixed/safe/'; save; git revert --no-edit HEAD`, code: 1, exact: 1, says: another},
		"beside lines that changed":    {land: `edit a '33s/.*/near/'; save; squash`, found: true, code: 1, exact: 1, says: "the lines around the change differ"},
		"in a shallow clone":           {land: `move; move; squash`, clone: "--depth=2", code: 2, exact: 1, says: "--unshallow"},
		"in one that is deep enough":   {land: `move; squash`, clone: "--depth=3", found: true, exact: 1, says: older},
		"exactly, with no history":     {land: `squash`, clone: "--depth=1", found: true, says: "is the recorded tree"},
		"under attributes that favour": {land: `echo '* merge=union -diff' > .gitattributes; move; squash`, found: true, exact: 1, says: older},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			origin, clone, records := landingOrigin(t, cmp.Or(tt.work, "fix; save")), t.TempDir(), newShelf(t)
			files := records.seal(t, origin, "fix", 1, tt.record)
			shell.Run(t, origin, landingTools+tt.land)
			// By default the lane's branch is left out, as if the forge had deleted it.
			head := shell.Run(t, clone, `git clone -q "$1" "file://$2" .; git rev-parse HEAD`, cmp.Or(tt.clone, "--single-branch"), origin)
			found, remark, err := findLanded(t.Context(), records, clone, head)
			if expect.NoError(t, err); tt.found != (len(found) == 1) {
				t.Errorf("found %v: %s", found, remark)
			}
			commit := "--commit=" + cmp.Or(tt.commit, "HEAD")
			if code, said := verifyIn(t, files, clone, commit); code != tt.code || !strings.Contains(said, tt.says) {
				t.Errorf("got exit status %d, want %d and %q:\n%s", code, tt.code, tt.says, said)
			}
			if code, said := verifyIn(t, files, clone, commit, "--exact"); code != tt.exact {
				t.Errorf("with --exact, got exit status %d, want %d:\n%s", code, tt.exact, said)
			}
		})
	}
}

func TestOfSeveralLanesWithOnePatchTheOneThatPassedIsFound(t *testing.T) {
	origin, records := landingOrigin(t, "fix; save"), newShelf(t)
	records.seal(t, origin, "passed", 1, nil)
	records.seal(t, origin, "closed", 2, func(s *v1alpha1.LaneStatus, _ *bytes.Buffer) { s.Phase = v1alpha1.PhaseCancelled })
	records.seal(t, origin, "elsewhere", 3, func(s *v1alpha1.LaneStatus, _ *bytes.Buffer) { s.BaseCommit = strings.Repeat("e", 40) })
	shelf{records.Archive, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}.seal(t, origin, "forged", 4, nil)
	head := shell.Run(t, origin, landingTools+`move; squash "Lanekeeper-Lane: demo/forged"; git rev-parse HEAD`)
	found, remark, err := findLanded(t.Context(), records, origin, head)
	expect.NoError(t, err)
	expect.Equal(t, remark, pluck(found, func(r audit.Reference) string { return r.Lane }), []string{"passed"})

	_, remark, err = findLanded(t.Context(), records, t.TempDir(), head)
	expect.NoError(t, err)
	expect.Contains(t, remark, "only from a clone")
}

func TestTheForgesMergeCommitIsVerifiedLikeAnyOther(t *testing.T) {
	for _, tt := range []struct {
		reason, more string
		code         int
		says         string
	}{
		{reason.Merged, "", 0, "The checks ran on the older base"},
		{reason.Merged, "echo more >> b", 1, "NOT VERIFIED"},
		{reason.MergedUnverified, "", 3, "eve merged the pull request without a green gate"},
	} {
		t.Run(fmt.Sprint(tt.reason, tt.code), func(t *testing.T) {
			origin, records := landingOrigin(t, "fix; save"), newShelf(t)
			merge := shell.Run(t, origin, landingTools+"move; stage\n"+tt.more+"\nsave; git rev-parse HEAD")
			files := records.seal(t, origin, "fix", 1, func(s *v1alpha1.LaneStatus, _ *bytes.Buffer) {
				s.PullRequest = &v1alpha1.PullRequest{MergeCommit: merge, MergedBy: "eve"}
				s.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: tt.reason}}
			})
			expect.Equal(t, "records of the merge commit", len(expect.Must(records.Find(t.Context(), "", merge))), 1)
			if code, said := verifyIn(t, files, origin); code != tt.code || !strings.Contains(said, tt.says) {
				t.Errorf("got exit status %d, want %d and %q:\n%s", code, tt.code, tt.says, said)
			}
		})
	}
}
