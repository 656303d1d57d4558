package runner

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// linking makes shop link to lib and other, and lib to inner. The branch next of lib is one commit ahead.
const linking = `link() { git config -f .gitmodules submodule.$1.path $1; git config -f .gitmodules submodule.$1.url ../$1.git
	mkdir -p $1; git update-index --add --cacheinfo 160000,$(git -C ../$1 rev-parse main),$1; }
for name in inner other lib; do git init -q --template= -b main ../$name; ln -s $name ../$name.git; (cd ../$name; commit $name); done
(cd ../lib; link inner; echo '*.o' >.gitignore; echo '*.bin filter=lfs' >.gitattributes; echo data >a.bin; lfs a.bin; commit 2; git switch -qc next; commit 3; git switch -q main)
link lib; link other; commit 1`

func (s *gitSite) listing(names ...string) protocol.PrepareTask {
	task := protocol.PrepareTask{Checkout: &protocol.CheckoutTask{}}
	for _, name := range names {
		task.Checkout.Submodules = append(task.Checkout.Submodules, protocol.RepositoryAccess{URL: s.url + "/" + name})
	}
	return task
}

func TestOnlyListedSubmodulesAreFetched(t *testing.T) {
	s := newGitSite(t, linking)
	for listed, want := range map[string]string{
		"lib inner": "lib/a.bin lib/inner/log lib/log",
		"lib":       "lib/a.bin lib/log",
		"inner":     "",
		"":          "",
	} {
		p := s.stage(s.prepare(protocol.Work{}, s.listing(strings.Fields(listed)...)))
		expect.Equal(t, "with "+listed, p.sh("git status --short; find lib other -name '.*' -prune -o -type f -print | sort"), want)
	}
	p := s.stage(s.prepare(protocol.Work{}, s.listing("lib", "inner")))
	expect.Equal(t, "git's view", p.sh("git submodule -q update --recursive; git submodule status --recursive | cut -c1,43-45; cat lib/a.bin"), "lib lib -oth data")
}

func TestAWriteInASubmoduleIsNeverDroppedInSilence(t *testing.T) {
	const agent = "export GIT_COMMITTER_EMAIL=agent@lanekeeper.invalid; "
	s := newGitSite(t, linking)
	base := s.prepare(protocol.Work{}, s.listing("lib", "inner"))
	for _, tt := range []struct{ name, setup, script, told string }{
		{"nothing", "", "touch -t 200001010000 lib/log lib/a.bin", ""},
		{"an ignored file", "", "touch lib/x.o", ""},
		{"what setup left", "touch lib/built other/built", "echo x >lib/built", ""},
		{"one that setup cloned", "git clone -q " + s.url + "/other other", "", ""},
		{"an edit", "", "echo x >lib/log", "lib/log"},
		{"a deletion", "", "rm lib/log", "lib/log"},
		{"a new file", "touch lib/built", "touch lib/new", "lib/new"},
		{"hidden from git", "", "echo x >lib/log; rm -rf lib/.git", "lib/log"},
		{"in a nested one", "", "echo x >lib/inner/log", "lib/inner/log"},
		{"in one that was not fetched", "", "touch other/new", "other/new"},
		{"in one that setup cloned", "git clone -q " + s.url + "/other other", "echo x >other/log", "other/log"},
		{"committed there", "", agent + "echo x >lib/log; git -C lib commit -qam x", "lib"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s.t = t
			p := s.stage(base)
			p.sh(tt.setup)
			expect.NoError(t, git.Open(p.layout).IgnoreUntracked(t.Context()))
			_, changed, report := p.attempt("echo kept >kept\n" + tt.script)
			expect.Equal(t, "changed", changed, "kept")
			expect.Equal(t, "the attempt fails: "+report.Message, report.Incomplete, tt.told != "")
			expect.Equal(t, report.Message+" names the path", strings.Contains(report.Message, `"`+tt.told+`"`), tt.told != "")
		})
	}
}

func TestACheckMayNotChangeASubmodule(t *testing.T) {
	s := newGitSite(t, linking)
	p := s.stage(s.prepare(protocol.Work{}, s.listing("lib")))
	p.sh("touch lib/built")
	_, err := checkout.TakeTracked(t.Context(), git.Open(p.layout))
	expect.NoError(t, err)
	p.sh("echo x >lib/log")
	_, err = checkout.TakeTracked(t.Context(), git.Open(p.layout))
	expect.Equal(t, "the error", problemOf(err).Message, `it changed 1 path in a submodule, such as "lib/log"`)
}

func TestChecksGetTheCommitThatASubmoduleMovesTo(t *testing.T) {
	s := newGitSite(t, linking+"; git switch -qc bump; git update-index --cacheinfo 160000,$(git -C ../lib rev-parse next),lib; git commit -qm bump; git switch -q main")
	task := s.listing("lib", "inner")
	byAgent, changed, report := s.stage(s.prepare(protocol.Work{}, task)).attempt("cd lib; git fetch -q " + s.url + "/lib next; git checkout -q FETCH_HEAD")
	expect.Equal(t, "changed"+report.Message, changed+report.Message, "lib")
	task.Head = "bump"
	for name, work := range map[string]protocol.Work{"by the agent": byAgent, "in a head": s.prepare(protocol.Work{}, task)} {
		expect.Equal(t, name, s.stage(work).sh("cat lib/log lib/inner/log"), "lib 2 3 inner")
	}
}

// A forged object among the lane's own could make the diff that a reviewer reads differ from the change.
func TestASubmodulesOwnGitCannotForgeAnObject(t *testing.T) {
	s := newGitSite(t, linking)
	p := s.stage(s.prepare(protocol.Work{}, s.listing("lib")))
	id := p.sh(`cd lib; echo true >log; git commit -qam upstream
		at() { echo .git/objects/$(echo $1 | cut -c-2)/$(echo $1 | cut -c3-); }
		mv -f $(at $(echo forged | git hash-object -w --stdin)) $(at $(git rev-parse HEAD:log)); git rev-parse HEAD:log`)
	_, err := checkout.Take(t.Context(), git.Open(p.layout))
	expect.Equal(t, "the capture fails", err != nil, true)
	expect.Equal(t, "the object", p.sh(`git cat-file blob "$1" 2>/dev/null || true`, id), "")
}
