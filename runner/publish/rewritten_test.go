package publish

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func following(ref string) protocol.PublishTask {
	return task(func(task *protocol.PublishTask) { task.Ref, task.Stacked = ref, ref == "" })
}

// grow adds so many commits to main.
const grow = `grow() { c=$(git rev-parse main); for i in $(seq $1); do c=$(git commit-tree -m $i -p $c main^{tree}); done; git update-ref refs/heads/main $c; }; `

func TestAForcePushOfTheBase(t *testing.T) {
	const drop, prune = "git update-ref refs/heads/main main~2; ", "git prune --expire=now; "
	for _, tt := range []struct {
		name, script, follows string
		kind                  forge.Kind
		want                  error
	}{
		{"the branch stands still", "", "main", "", nil},
		{"it moves on", grow + "grow 2", "HEAD", forge.Gitea, nil},
		{"it moves further than the first fetch goes", grow + "grow 20", "main", "", nil},
		{"it is deleted", "git branch other main; git update-ref -d refs/heads/main", "main", "", nil},
		{"it drops the base, which the host keeps", grow + drop + "grow 20", "main", "", git.ErrBaseRewritten},
		{"it drops the base, and so does the host", drop + prune, "HEAD", forge.Gitea, git.ErrBaseRewritten},
		{"the host drops a dependency's commits", drop + prune, "", "", git.ErrBaseRewritten},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newSite(t, tt.kind)
			s.commit("main", "main", "key", "leaked")
			base := s.commit("main", "main", "a", "base")
			h := s.pod(base, s.commit("work", base, "b", "work"))
			s.sh("git update-ref -d refs/heads/work; rm -f index; " + tt.script)
			report, err := h.Publish(t.Context(), following(tt.follows), scan.Account{})
			if !errors.Is(err, tt.want) {
				t.Fatalf("error = %v, want %v", err, tt.want)
			}
			expect.Equal(t, "pushed", s.sh("git branch --list "+branch) != "", tt.want == nil)
			if err == nil && tt.kind != "" {
				expect.Equal(t, "status", report.Status.State, protocol.CommitSuccess)
			}
		})
	}
}

func TestAPushThatWasDoneStandsAfterAForcePush(t *testing.T) {
	s := newSite(t, "")
	base := s.commit("main", "main", "a", "base")
	work := s.commit("work", base, "b", "work")
	first := s.publish(s.pod(base, work), following("main"))
	s.sh("git update-ref refs/heads/main main~")
	expect.Equal(t, "the commit", s.publish(s.pod(base, work), following("main")).Commit, first.Commit)
}

func TestOnlyWhatTheHostLacksIsPushed(t *testing.T) {
	for name, follows := range map[string]string{"on a branch that has moved": "main", "on a commit that no ref names": ""} {
		s := newSite(t, "")
		base := s.commit("main", "main", "a", "base")
		h := s.pod(base, s.commit("work", base, "b", "work"))
		s.sh(grow + "grow 1; git update-ref -d refs/heads/work; git config receive.unpackLimit 1")
		s.publish(h, following(follows))
		packs, err := filepath.Glob(filepath.Join(s.dir, "objects", "pack", "*.pack"))
		expect.NoError(t, err)
		pack, err := os.ReadFile(packs[0])
		expect.NoError(t, err)
		expect.Equal(t, name+": objects in the pack", int(pack[11]), 3) // a commit, a tree and a file
	}
}
