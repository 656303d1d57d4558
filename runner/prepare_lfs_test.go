package runner

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// serveLFS stands in for an LFS server. TestLFSOnARealGitea holds the client to a real one.
func (s *gitSite) serveLFS(w http.ResponseWriter, r *http.Request) {
	file := func(oid string) string { return filepath.Join(s.root, "lfs", path.Base(oid)) }
	if _, err := os.Stat(file(".")); err != nil {
		http.NotFound(w, r)
		return
	}
	if _, err := os.Stat(file("quota")); err == nil {
		http.Error(w, `{"message": "over its quota"}`, http.StatusForbidden)
		return
	}
	switch r.Method {
	case http.MethodGet:
		http.ServeFile(w, r, file(r.URL.Path))
	case http.MethodPut:
		content, _ := io.ReadAll(r.Body)
		expect.NoError(s.t, os.WriteFile(file(r.URL.Path), content, 0o644))
	default:
		var batch struct {
			Operation string
			Objects   []map[string]any
		}
		expect.NoError(s.t, json.NewDecoder(r.Body).Decode(&batch))
		for _, o := range batch.Objects {
			oid := o["oid"].(string)
			if _, err := os.Stat(file(oid)); (err == nil) == (batch.Operation == lfs.Download) {
				o["actions"] = map[string]lfs.Link{batch.Operation: {Href: s.url + "/info/lfs/" + oid}}
			} else if err != nil {
				o["error"] = map[string]int{"code": http.StatusNotFound}
			}
		}
		_ = json.NewEncoder(w).Encode(batch)
	}
}

// assets has two files under LFS, an empty one, and one that was committed without git-lfs.
const assets = `echo '*.bin filter=lfs -text' >.gitattributes
echo one >a.bin; head -c 200000 /dev/urandom >big.bin; lfs a.bin big.bin; echo plain >plain.bin; : >empty.bin; echo notes >notes.txt; commit 1`

// stored prints, for each path, its content on the host's branch, and whether that came from LFS.
const stored = `for f; do
	oid=$(git show lanekeeper/demo/fix:"$f" | sed -n 's/^oid sha256://p')
	if [ -n "$oid" ]; then printf 'lfs:%s ' "$(cat ../lfs/$oid)"; else printf 'git:%s ' "$(git show lanekeeper/demo/fix:"$f")"; fi
done`

func TestWhatIsCheckedIsWhatIsPublishedUnderLFS(t *testing.T) {
	for _, tt := range []struct{ name, script, changed, content, published string }{
		{"nothing", `test "$(cat a.bin) $(wc -c <big.bin)" = "one 200000"; test -z "$(git status --short)"`, "", "", ""},
		{"only touched", "touch -t 200001010000 *", "", "", ""},
		{"undone with git", "echo two >a.bin; git stash -q; git stash pop -q; grep -q two a.bin; git restore a.bin; grep -q one a.bin", "", "", ""},
		{"edited and added", "echo two >a.bin; echo three >'new.bin'; echo four >plain.bin", "a.bin new.bin plain.bin", "two three four", "lfs:two lfs:three lfs:four "},
		{"copied", "cp a.bin b.bin", "b.bin", "one", "lfs:one "},
		{"hidden from the agent's git", "echo '* !filter' >.git/info/attributes; echo two >a.bin; git commit -qam x", "a.bin", "two", "lfs:two "},
		{"put under LFS", "echo '*.txt filter=lfs' >>.gitattributes", ".gitattributes notes.txt", "notes", "lfs:notes "},
		{"taken out of LFS", "echo 'a.bin !filter' >>.gitattributes", ".gitattributes a.bin", "one", "git:one "},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newGitSite(t, assets)
			work, changed, _ := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).attempt(tt.script)
			expect.Equal(t, "changed", changed, tt.changed)
			paths := strings.Fields(strings.TrimPrefix(changed, ".gitattributes"))
			if len(paths) == 0 {
				return
			}
			check := s.stage(work)
			expect.Equal(t, "what a check sees", check.sh(`git status --short; cat "$@"`, paths...), tt.content)
			tree, err := git.Open(check.layout).CaptureTracked(t.Context())
			expect.NoError(t, err)
			expect.Equal(t, "the tree after a check", tree, work.Tree)

			s.seen()
			expect.NoError(t, s.publish(s.url+"/shop", work))
			expect.Equal(t, "published", s.sh(stored, paths...), tt.published)
			_, afterPush, _ := strings.Cut(s.seen(), "git-receive-pack")
			expect.Equal(t, "uploads after the push", strings.Count(afterPush, "PUT"), 0)
		})
	}
}

func TestASecretCannotHideUnderLFS(t *testing.T) {
	secret := "token = ghp_" + "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"
	s := newGitSite(t, assets+"; echo '"+secret+"' >old.bin; lfs old.bin; commit 2")
	base := s.prepare(protocol.Work{}, protocol.PrepareTask{})
	scanner, err := scan.New(protocol.Scan{})
	expect.NoError(t, err)
	for script, want := range map[string]int{
		"echo '*.env filter=lfs' >>.gitattributes; echo '" + secret + "' >x.env": 1,
		"echo harmless >>old.bin": 0,
	} {
		work, _, report := s.stage(base).attempt(script)
		repo, err := s.stage(work).repo.RevealLFS(t.Context(), work.Base, work.Tree)
		expect.NoError(t, err)
		findings, _, err := scanner.Change(t.Context(), repo, work.Base, work.Tree)
		expect.NoError(t, err)
		expect.Equal(t, "findings", len(findings), want)

		patch, err := s.job(protocol.Task{}).store.Read(t.Context(), report.Captured.Diff, 1<<20)
		expect.NoError(t, err)
		expect.Equal(t, "a reviewer sees only a pointer", strings.Contains(string(patch), "oid sha256"), false)
	}
}

func TestAPointerToContentThatNobodySawIsRefused(t *testing.T) {
	s := newGitSite(t, assets+"; echo two >a.bin; lfs a.bin; commit 2")
	p := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{}))
	p.sh("git show HEAD~:a.bin >a.bin")
	_, _, err := p.capture()
	expect.Equal(t, "the error", err, error(git.MissingLFSError("a.bin")))
}

func TestLFSFilesThatCannotBeHadStayPointers(t *testing.T) {
	for name, tt := range map[string]struct {
		script, gap, a string
		room           int64
	}{
		"past the limit":     {room: 100_000, gap: `1 file, such as "big.bin"`, a: "one"},
		"one is not there":   {script: "find ../lfs -size +10k -delete", gap: `1 file, such as "big.bin"`, a: "one"},
		"the server refuses": {script: "touch ../lfs/quota", gap: "403 over its quota", a: "version"},
		"there is no server": {script: "rm -r ../lfs", gap: `2 files, such as "a.bin"`, a: "version"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newGitSite(t, assets+"; cp -r ../lfs ../all\n"+tt.script)
			s.room = tt.room
			p := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{}))
			expect.Equal(t, p.gaps+" says "+tt.gap, strings.Contains(p.gaps, tt.gap), true)
			expect.Equal(t, "a.bin", strings.Fields(p.sh("cat a.bin"))[0], tt.a)
			_, changed, _ := p.attempt("mv big.bin moved.bin")
			expect.Equal(t, "changed", changed, "big.bin moved.bin")

			s.room = 0
			s.sh("rm -rf ../lfs; mv ../all ../lfs")
			expect.Equal(t, "a later lane's gaps", s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).gaps, "")
		})
	}
}

func TestLFSInAHeadAndInARebase(t *testing.T) {
	s := newGitSite(t, assets+"; git switch -qc topic; echo two >a.bin; lfs a.bin; echo new >new.dat; git add .; git commit -qm topic; git switch -q main")
	head := s.prepare(protocol.Work{}, protocol.PrepareTask{Head: "topic"})
	expect.Equal(t, "the head's tree", head.Tree, s.sh("git rev-parse topic^{tree}"))
	expect.Equal(t, "what a check sees", s.stage(head).sh("cat a.bin"), "two")

	s.sh("rm ../lfs/$(echo two | sha256sum | cut -c-64); echo '*.dat filter=lfs' >>.gitattributes; commit 2")
	_, err := s.tryPrepare(protocol.Work{}, protocol.PrepareTask{Head: "topic"})
	expect.Equal(t, "a head whose content is not on the host", problemOf(err).Obstacle, "LFSUnavailable")

	expect.NoError(t, s.publish(s.url+"/shop", s.prepare(head, protocol.PrepareTask{})))
	expect.Equal(t, "published after a rebase", s.sh(stored, "a.bin", "new.dat"), "lfs:two lfs:new ")
}

func TestNothingIsPushedWithoutItsLFSContent(t *testing.T) {
	for name, script := range map[string]string{
		"there is no server":     "rm -r ../lfs",
		"clones look for others": "git config -f .lfsconfig lfs.url https://lfs.example.com/shop; commit 2",
	} {
		s := newGitSite(t, assets+"\n"+script)
		work, _, _ := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).attempt("echo new >new.bin")
		expect.Equal(t, name, problemOf(s.publish(s.url+"/shop", work)).Obstacle, "LFSUnavailable")
		expect.Equal(t, "branches", s.sh("git branch --list 'lanekeeper/*'"), "")
	}
}

func TestLFSContentThatTheStoreChangesIsRefused(t *testing.T) {
	s := newGitSite(t, assets)
	work := s.prepare(protocol.Work{}, protocol.PrepareTask{})
	s.blobs.Range(func(name, data any) bool {
		s.blobs.Store(name, []byte(strings.Replace(string(data.([]byte)), "one\n\x00", "uno\n\x00", 1)))
		return true
	})
	_, _, err := s.job(protocol.Task{Work: work}).downloadCheckout(t.Context(), git.Layout{Dir: t.TempDir()})
	expect.Equal(t, "the error", problemOf(err).Message, "the stored LFS content is not what was recorded")
}

func TestAPersonsCloneGetsNewLFSContent(t *testing.T) {
	s := newGitSite(t, assets)
	work, _, _ := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{})).attempt("echo two >a.bin")
	bundle, err := s.job(protocol.Task{}).store.Read(t.Context(), *work.Change, 1<<20)
	expect.NoError(t, err)
	clone, _, err := git.Head(t.Context(), s.dir)
	expect.NoError(t, err)
	_, err = clone.Receive(t.Context(), bundle, work.Tree, work.Base)
	expect.NoError(t, err)
	expect.Equal(t, "where git-lfs looks", s.sh("cat .git/lfs/objects/*/*/*"), "two")
}

func TestWorkThatWasStoredWithoutLFSContentGoesOn(t *testing.T) {
	s := newGitSite(t, assets+"; git switch -qc lane; echo two >a.bin; lfs a.bin; commit 2; git bundle create -q ../change lane ^main; git switch -q main")
	bundle, err := os.ReadFile(filepath.Join(s.root, "change"))
	expect.NoError(t, err)
	work := protocol.Work{Base: s.prepare(protocol.Work{}, protocol.PrepareTask{}).Base, Tree: s.sh("git rev-parse lane^{tree}")}
	work.Change, err = s.job(protocol.Task{}).put(t.Context(), "change.bundle", bundle)
	expect.NoError(t, err)
	work, changed, _ := s.stage(work).attempt("echo more >>notes.txt")
	expect.Equal(t, "changed", changed, "a.bin log notes.txt")
	expect.NoError(t, s.publish(s.url+"/shop", work))
}
