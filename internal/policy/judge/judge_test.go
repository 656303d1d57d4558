package judge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const project = `
git init -q --template=; mkdir -p src/legacy src/auth old
echo a > src/legacy/login.js; echo b > src/auth/token.js; echo c > src/app.js
echo '{"dependencies": {}}' > package.json
echo '{"dependencies": {"moment": "2"}}' > old/package.json
git add .; git commit -qm base; git tag base
lock() { echo '{"lockfileVersion": 3, "packages": {"node_modules/moment": {"version": "2.30.1"}}}' > "$1"; }
`

var rules = policy.Rules{
	Forbid: []policy.Forbid{
		{Name: "frozen", Paths: []string{"src/legacy/**"}},
		{Name: "dates", Dependencies: []string{"moment"}},
	},
	Require: []policy.Require{{Name: "auth", Reviewer: "security", OnPaths: []string{"**/auth/**"}}},
}

type outcome struct {
	Changes         int
	Denied, Reviews []string
}

func TestTree(t *testing.T) {
	frozen := []string{"frozen src/legacy/login.js"}
	for _, tt := range []struct {
		name, script string
		scope        []string
		want         outcome
	}{
		{name: "nothing", script: ":"},
		{name: "allowed", script: "echo x > src/app.js", scope: []string{"src/**"}, want: outcome{Changes: 1}},
		{name: "edit", script: "echo x > src/legacy/login.js", want: outcome{Changes: 1, Denied: frozen}},
		{name: "delete", script: "rm -r src/legacy", want: outcome{Changes: 1, Denied: frozen}},
		{name: "mode", script: "chmod +x src/legacy/login.js", want: outcome{Changes: 1, Denied: frozen}},
		{name: "rename out", script: "mv src/legacy/login.js .", want: outcome{Changes: 2, Denied: frozen}},
		{name: "rename in", script: "mv src/app.js src/legacy", want: outcome{Changes: 2, Denied: []string{"frozen src/legacy/app.js"}}},
		{
			name: "a link in place of the directory", script: "mv src/legacy copy; ln -s ../copy src/legacy",
			want: outcome{Changes: 3, Denied: append([]string{"frozen src/legacy"}, frozen...)},
		},
		{
			name: "a submodule", script: "git init -q src/legacy/sub; git -C src/legacy/sub commit -q --allow-empty -m x\n" +
				"git config -f .gitmodules submodule.sub.path src/legacy/sub",
			want: outcome{Changes: 2, Denied: []string{"frozen src/legacy/sub"}},
		},
		{name: "review", script: "rm src/auth/token.js", want: outcome{Changes: 1, Reviews: []string{"security"}}},
		{
			name: "all at once", script: `echo x > src/legacy/login.js; echo '{"dependencies": {"moment": "2"}}' > package.json`, scope: []string{"src/**"},
			want: outcome{Changes: 2, Denied: append([]string{"dates package.json", "scope package.json"}, frozen...)},
		},
		{name: "a package that the base had", script: `echo '{"dependencies": {"moment": "3"}}' > old/package.json`, want: outcome{Changes: 1}},
		{name: "a lockfile that adds a package", script: "lock package-lock.json", want: outcome{Changes: 1, Denied: []string{"dates package-lock.json"}}},
		{name: "a lockfile for what the base had", script: "lock old/package-lock.json", scope: []string{"old/package-lock.json"}, want: outcome{Changes: 1}},
		{name: "a broken manifest", script: "echo '{' > package.json", want: outcome{Changes: 1, Denied: []string{"readable-manifests package.json"}}},
		{
			name:   "a manifest past the limit, and one after it",
			script: fmt.Sprintf("dd if=/dev/null of=package.json bs=1 seek=%d; lock src/package-lock.json", dependencies.MaxSize+1),
			want:   outcome{Changes: 2, Denied: []string{"readable-manifests package.json", "dates src/package-lock.json"}},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			repo, base, tree, _ := checkout(t, tt.script)
			result, err := judge.Tree(t.Context(), repo, compile(t), base, tree, tt.scope)
			if err != nil {
				t.Fatal(err)
			}
			got := outcome{Changes: len(result.Changes)}
			for _, v := range result.Violations {
				got.Denied = append(got.Denied, v.Rule+" "+v.File)
			}
			for _, r := range result.Reviews {
				got.Reviews = append(got.Reviews, r.Role)
			}
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestTreeSeesBeyondTheChangedFiles(t *testing.T) {
	repo, base, tree, _ := checkout(t, `echo '-r deps.pip' > requirements.txt; git add .; git commit -qm more; git tag -f base
echo moment > deps.pip; echo 'gem ENV["X"]' > Gemfile; mkdir new; touch new/a`)
	p, err := policy.Compile(policy.Rules{Forbid: []policy.Forbid{{Name: "r", Paths: []string{"legacy", "old", "new/*.{x,y}", "new"}, Dependencies: []string{"moment"}}}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := judge.Tree(t.Context(), repo, p, base, tree, nil)
	if err != nil || len(result.Violations) != 2 || result.Violations[0].File != "deps.pip" || len(result.Doubts) != 1 || result.Doubts[0].File != "Gemfile" {
		t.Errorf("the verdict is %v, %v", result.Verdict, err)
	}
	if diff := cmp.Diff([]string{
		"rule r: legacy matches no file; a pattern starts at the repository's root, and **/legacy would match src/legacy/login.js",
		"rule r: new/*.{x,y} matches no file",
	}, result.Warnings); diff != "" {
		t.Error(diff)
	}
}

func TestTreeGivesNoVerdictOnWhatItCannotRead(t *testing.T) {
	repo, base, tree, dir := checkout(t, "echo '{}' > package.json; git add .")
	if _, err := judge.Tree(t.Context(), repo, compile(t), base, strings.Repeat("1", 40), nil); err == nil {
		t.Error("a tree that does not exist was judged")
	}

	shell.Run(t, dir, "rm -f .git/objects/$(git hash-object package.json | sed 's,..,&/,')")
	if _, err := judge.Tree(t.Context(), repo, compile(t), base, tree, nil); err == nil {
		t.Error("a manifest whose blob is missing was judged")
	}
}

func compile(t *testing.T) *policy.Policy {
	t.Helper()
	p, err := policy.Compile(rules)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func checkout(t *testing.T, script string) (repo *git.Repo, base, tree, dir string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir = t.TempDir()
	shell.Run(t, dir, project+script)
	repo, base, tree, cleanup, err := git.Local(t.Context(), dir, "base")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cleanup)
	return repo, base, tree, dir
}
