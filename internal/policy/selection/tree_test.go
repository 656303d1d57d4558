package selection_test

import (
	"os"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const project = `
git init -q --template=; mkdir -p web api .github
seq 3 > web/a.js; seq 4 > api/a.go
printf '/ @none\n/web/ @acme/web @lead\n*.go @acme/api\n/api/shared.go @acme/api @LEAD\n/api/free.go\n' > CODEOWNERS
echo '{"scripts": {"a": "b"}, "dependencies": {"zod": "3"}}' > package.json
printf 'module m\n\nrequire example.com/a v1.0.0\n' > go.mod
edit() { sed "$1" "$2" > edited; mv edited "$2"; }
`

// scene is a change made by a script, to a base that another may have altered first.
type scene struct{ name, base, script, want string }

func play(t *testing.T, s protocol.Selection, scenes []scene) {
	t.Helper()
	for _, tt := range scenes {
		t.Run(tt.name, func(t *testing.T) {
			repo, base, tree, changes := checkout(t, tt)
			v, err := selection.Tree(t.Context(), repo, s, base, tree, changes)
			if err != nil {
				t.Fatal(err)
			}
			wantReview(t, v, "asked", tt.want)
		})
	}
}

func TestOwnershipCrossed(t *testing.T) {
	const both, crossed = "touch web/b.js api/b.go", "share no owner: api/b.go is @acme/api's and web/b.js is @acme/web's"
	const sections = `printf '* @all\n[Web] @acme/web\n/web/\n^[Go][2] @acme/api\n*.go\n' > CODEOWNERS`
	play(t, asking(protocol.ResolvedEscalation{Ownership: "Crossed"}), []scene{
		{name: "two teams", script: both, want: crossed},
		{name: "one team, and files of nobody", script: "touch web/b.js api/free.go other"},
		{name: "an owner in common", script: "touch web/b.js api/shared.go"},
		{name: "in common only in pairs", script: both + " api/shared.go", want: crossed},
		{name: "both sides of a rename", script: "mv api/a.go web/b.js", want: "api/a.go is @acme/api's"},
		{name: "the change's own rules", script: both + "; echo '* @me' > CODEOWNERS", want: crossed},
		{name: "no file", base: "rm CODEOWNERS", script: both},
		{name: "an earlier location", base: "echo '* @all' > .github/CODEOWNERS", script: both},
		{name: "a later location", base: "mkdir docs; echo '* @all' > docs/CODEOWNERS", script: both, want: crossed},
		{name: "BOM, CRLF and comments", base: `printf '\357\273\277# a\r\n\r\nweb/ @acme/web # b\r\napi/ @acme/api\r\n' > CODEOWNERS`, script: both, want: crossed},
		{name: "sections", base: sections, script: both, want: crossed},
		{name: "one section, and files of everybody", base: sections, script: "touch web/b.js other"},
		{name: "one file in two sections", base: sections, script: "touch web/b.go"},
		{name: "sections that share an owner", base: sections + "; edit 's/] /] @all /' CODEOWNERS", script: both},
		{name: "an exclusion", base: sections + "; echo '!b.go' >> CODEOWNERS", script: both},
		{name: "invalid lines", base: `printf '* nobody\n/[id]/ @a\n' >> CODEOWNERS`, script: both, want: crossed},
		{name: "invalid lines, and one team", base: `printf '* nobody\n/[id]/ @a\n' >> CODEOWNERS`, script: "touch web/b.js"},
		{name: "a project on GitLab", base: "touch .gitlab-ci.yml", script: "touch web/b.js other", want: "other is @none's"},
		{name: "a long line", base: "printf '#%070000d\n' 1 >> CODEOWNERS", script: both, want: crossed},
		{name: "a link", base: "ln -s ../CODEOWNERS .github", script: "touch a", want: "it is a link"},
	})
}

func TestOwnershipChanged(t *testing.T) {
	play(t, asking(protocol.ResolvedEscalation{Ownership: "Changed"}), []scene{
		{name: "an owner", script: "edit s/@lead/@me/ CODEOWNERS", want: "the rules in CODEOWNERS change"},
		{name: "a pattern", script: "edit s,/web/,/www/, CODEOWNERS", want: "the rules in CODEOWNERS change"},
		{name: "a comment and letter case", script: "echo '# a' >> CODEOWNERS; edit s/@LEAD/@lead/ CODEOWNERS"},
		{name: "an empty file in front", script: "touch .github/CODEOWNERS", want: ".github/CODEOWNERS is added"},
		{name: "deleted", script: "rm CODEOWNERS", want: "CODEOWNERS is deleted"},
		{name: "a section", script: "echo '[Docs]' >> CODEOWNERS", want: "the rules in CODEOWNERS change"},
		{name: "a rule made invalid", script: "edit s/@lead/lead/ CODEOWNERS", want: "the rules in CODEOWNERS change"},
		{name: "made a link", script: "ln -sf go.mod CODEOWNERS", want: "CODEOWNERS cannot be read"},
		{name: "where no forge looks", script: "echo '* @me' > web/CODEOWNERS"},
	})
}

func TestDependenciesChanged(t *testing.T) {
	play(t, asking(protocol.ResolvedEscalation{DependenciesChanged: true}), []scene{
		{name: "code", script: "echo > web/a.js"},
		{name: "a package", script: "edit s/zod/yup/ package.json", want: "package.json adds yup"},
		{name: "a version", script: "edit s/3/4/ package.json", want: "package.json may change the version"},
		{name: "a script and layout", script: `printf '{"dependencies":{"zod":"3"},\r\n"scripts":{}}' > package.json`},
		{name: "a version in go.mod", script: "edit s/v1.0.0/v1.0.1/ go.mod", want: "go.mod may change the version"},
		{name: "a comment and a mode", script: `printf '\r\n// a\r\n' >> go.mod; chmod +x package.json`},
		{name: "a deleted manifest", script: "rm go.mod", want: "go.mod removes example.com/a"},
		{name: "a broken manifest", script: "echo { > package.json", want: "package.json cannot be read"},
		{name: "a lockfile", script: "echo {} > web/package-lock.json", want: "web/package-lock.json is added"},
		{name: "another ecosystem", script: "touch mix.lock", want: "mix.lock is added"},
		{name: "a submodule", script: "git init -q sub; git -C sub commit -q --allow-empty -m x; git add sub", want: "the submodule sub is added"},
	})
}

func TestExpressionsSeeTheRealDiff(t *testing.T) {
	const script = "seq 2 5 > web/a.js; rm api/a.go; edit s/zod/yup/ package.json"
	play(t, asking(protocol.ResolvedEscalation{Expression: `
		change.files.map(f, [f.path, f.status, string(f.additions), string(f.deletions)]) ==
			[["api/a.go", "deleted", "0", "4"], ["package.json", "modified", "1", "1"], ["web/a.js", "modified", "2", "1"]] &&
		change.owners == ["@acme/api", "@acme/web", "@lead"] && change.addedDependencies == ["yup"] && change.removedDependencies == ["zod"]`,
	}), []scene{
		{name: "that diff", script: script, want: holds},
		{name: "another diff", script: script + "; echo 6 >> web/a.js"},
	})
}

func TestTreeGivesNoVerdictWithoutGit(t *testing.T) {
	repo, base, tree, changes := checkout(t, scene{script: "echo > go.mod"})
	changes[0].New.ID = "1111111111111111111111111111111111111111"
	if v, err := selection.Tree(t.Context(), repo, asking(protocol.ResolvedEscalation{DependenciesChanged: true}), base, tree, changes); err == nil {
		t.Errorf("a missing blob gave the verdict %+v", v)
	}
}

func checkout(t *testing.T, s scene) (repo *git.Repo, base, tree string, changes []git.Change) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir := t.TempDir()
	shell.Run(t, dir, project+s.base+"\ngit add .; git commit -qm base\n"+s.script)
	repo, base, tree, cleanup, err := git.Local(t.Context(), dir, "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cleanup)
	found, err := repo.Changes(t.Context(), base, tree)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range found {
		changes = append(changes, git.Change{Path: c.Path, Old: c.Old, New: c.New})
	}
	return repo, base, tree, changes
}
