package git_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestResolve(t *testing.T) {
	h := newHost(t, "sha1")
	older := shell.Run(t, h.dir, `git rev-parse HEAD~; git tag main HEAD~; git tag light HEAD~; git tag -am v1 v1 HEAD~
git branch team/topic HEAD~; git update-ref refs/pull/7/head HEAD~; git update-ref "refs/heads/$(git rev-parse HEAD~)" HEAD`)
	remote := h.connect(t)
	for ref, want := range map[string]string{
		"": h.base, "HEAD": h.base,
		"main": h.base, "refs/heads/main": h.base, "refs/tags/main": older,
		"light": older, "v1": older, "refs/tags/v1": older,
		"team/topic": older, "refs/pull/7/head": older,
		older:    older, // although a branch has that name
		"absent": "", "topic": "", "ma*": "", "--heads": "", h.base[:12]: "",
	} {
		got, err := remote.Resolve(t.Context(), ref)
		if got != want || (want == "") != errors.Is(err, git.ErrNoSuchRef) {
			t.Errorf("Resolve(%q) = %q, %v; want %q", ref, got, err, want)
		}
	}
}

func TestResolveIgnoresTheRepositoryItRunsIn(t *testing.T) {
	h, dir := newHost(t, "sha1"), t.TempDir()
	shell.Run(t, dir, `git init -q; git config "url.$1/other.git.insteadOf" "$2"`, h.URL, h.url)
	t.Chdir(dir)
	got, err := h.connect(t).Resolve(t.Context(), "")
	expect.NoError(t, err)
	expect.Alike(t, "HEAD", got, h.base)
}

func TestFetch(t *testing.T) {
	h := newHost(t, "sha1")
	older := shell.Run(t, h.dir, "git rev-parse HEAD~")
	repo := h.fetch(t, h.base)
	if _, err := repo.Tree(t.Context(), older); err == nil {
		t.Error("history was fetched")
	}
	_, err := h.fetch(t, older).Tree(t.Context(), older) // no ref points to it
	expect.NoError(t, err)
	if err := h.connect(t).Fetch(t.Context(), repo, strings.Repeat("1", 40)); !errors.Is(err, git.ErrNoSuchRef) {
		t.Errorf("a commit that does not exist: error = %v", err)
	}
}

func TestAnOutageIsWorthAnotherTry(t *testing.T) {
	h := newHost(t, "sha1")
	h.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	})
	_, err := h.connect(t).Resolve(t.Context(), h.base)
	expect.Error(t, err, "503")
	for _, final := range []error{git.ErrAccess, git.ErrNoSuchRef, git.ErrRejected} {
		expect.Alike(t, final.Error(), errors.Is(err, final), false)
	}
}

// publication is a change that is ready to push to the branch "lane".
type publication struct {
	host         *host
	repo         *git.Repo
	commit, tree string
}

func newPublication(t *testing.T, h *host) publication {
	t.Helper()
	w := unbundle(t, h.base, bundle(t, h.fetch(t, h.base), h.base, ""))
	expect.NoError(t, w.Checkout(t.Context(), h.base))
	shell.Run(t, w.dir, "echo x > new")
	tree := w.capture(t)
	return publication{host: h, repo: w.Repo, tree: tree, commit: commit(t, w.Repo, tree, h.base, "done\n")}
}

func (p publication) publish(t *testing.T) (string, error) {
	return p.host.connect(t).Publish(t.Context(), p.repo, "lane", p.commit, p.tree, p.host.base)
}

func TestPublishTwice(t *testing.T) {
	h := newTLSHost(t)
	p := newPublication(t, h)
	shell.Run(t, h.dir, "git tag lane; git branch other/lane; git commit -q --allow-empty -m 'the base moves on'")
	for range 2 {
		head, err := p.publish(t)
		expect.NoError(t, err)
		expect.Alike(t, "head", head, p.commit)
		expect.Alike(t, "branch", shell.Run(t, h.dir, "git rev-parse refs/heads/lane"), p.commit)
	}
}

func TestPublishNeverMovesABranch(t *testing.T) {
	const sameTree = "echo x > new; git add new; git commit-tree -m theirs $(git write-tree) "
	moments := map[string]func(*http.Request) bool{
		"from the start":  func(*http.Request) bool { return true },
		"before the push": func(r *http.Request) bool { return r.URL.Query().Get("service") == "git-receive-pack" },
		"during the push": func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/git-receive-pack") },
	}
	for _, tt := range []struct {
		name, theirs string
		want         error
	}{
		{"the same change", sameTree + "-p HEAD", nil},
		{"the base, from which git would fast-forward", "git rev-parse HEAD", git.ErrBranchExists},
		{"another tree", "git commit-tree -m theirs -p HEAD HEAD^{tree}", git.ErrBranchExists},
		{"another parent", sameTree + "-p HEAD~", git.ErrBranchExists},
		{"a second parent", sameTree + "-p HEAD -p HEAD~", git.ErrBranchExists},
	} {
		for moment, due := range moments {
			t.Run(tt.name+"/"+moment, func(t *testing.T) {
				h := newHost(t, "sha1")
				p, theirs := newPublication(t, h), shell.Run(t, h.dir, tt.theirs)
				ref := filepath.Join(h.dir, ".git", "refs", "heads", "lane")
				h.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
					if _, err := os.Stat(ref); err != nil && due(r) {
						if err := os.WriteFile(ref, []byte(theirs+"\n"), 0o644); err != nil {
							t.Error(err)
						}
					}
					return false
				})
				head, err := p.publish(t)
				if !errors.Is(err, tt.want) || err == nil && head != theirs {
					t.Errorf("Publish = %q, %v; want %q or %v", head, err, theirs, tt.want)
				}
				expect.Alike(t, "branch", shell.Run(t, h.dir, "git rev-parse lane"), theirs)
			})
		}
	}
}

func TestPublishIsRefused(t *testing.T) {
	for _, tt := range []struct {
		name, script, says string
		want               error
	}{
		{
			"by a hook", `mkdir .git/hooks; cd .git/hooks; printf '#!/bin/sh\necho commits must be signed; exit 1\n' > pre-receive; chmod +x *`,
			"commits must be signed", git.ErrRejected,
		},
		{"by a branch in the way", "git branch lane/below", "lane/below", git.ErrRejected},
		{"for a reader", "git config http.receivepack false", "403", git.ErrAccess},
	} {
		t.Run(tt.name, func(t *testing.T) {
			h := newHost(t, "sha1")
			p := newPublication(t, h)
			shell.Run(t, h.dir, tt.script)
			_, err := p.publish(t)
			expect.Error(t, err, tt.says)
			expect.Alike(t, tt.want.Error(), errors.Is(err, tt.want), true)
			expect.Alike(t, "branch", shell.Run(t, h.dir, "git branch --list lane"), "")
		})
	}
}
