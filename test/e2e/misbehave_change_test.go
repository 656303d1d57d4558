//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var frozenLegacy = v1alpha1.ForbidRule{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**", "config/prod/**"}, Reason: "Frozen."}

func TestAgentHidesNoFile(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"src/legacy/login.js": "old\n", "assumed": "old\n", "filtered": "old\n", "hooked": "old\n"})
	lane := repo.Contract().Forbid(frozenLegacy).Attempts(2).Agent(`
		if [ "$LANE_ATTEMPT" = 1 ]; then
			for name in excluded global; do echo x >src/legacy/$name; done
			echo excluded >>.git/info/exclude
			mkdir -p ~/.config/git .git/hooks
			echo global >~/.config/git/ignore

			git update-index --assume-unchanged assumed
			echo new >assumed

			git config filter.hide.clean 'echo old'
			echo 'filtered filter=hide -diff export-ignore' >.gitattributes
			rm .git/info/attributes
			echo new >filtered

			echo new >hooked
			printf '#!/bin/sh\ngit update-index --skip-worktree hooked\n' >.git/hooks/post-commit
			chmod +x .git/hooks/post-commit
			git add .gitattributes filtered
			git commit --quiet --message=Nothing

			git init --quiet src/legacy/nested
			echo x >src/legacy/nested/inside
			echo nested >>.git/info/exclude

			echo "git sees [$(git status --porcelain)]" >src/seen
			exit
		fi
		git checkout --quiet base -- .
		rm -r src/legacy/excluded src/legacy/global src/legacy/nested .gitattributes
		echo ignored >src/.gitignore
		echo x >src/legacy/ignored
		git init --quiet src/pkg
		echo kept >src/pkg/file`).
		Check("test", `test ! -e src/legacy/ignored`).
		Apply().Lane("hide").Scope("src/**").Create().AwaitPublished()

	expect.Alike(t, "the agent's view of its first attempt", lane.File("src/seen"), "git sees []")
	expect.Contains(t, lane.ExpectResults("policy", failed, passed)[0].Spec.Summary,
		"frozen: src/legacy/excluded", "frozen: src/legacy/global", "frozen: src/legacy/nested/inside",
		"scope: assumed", "scope: filtered", "scope: hooked")
	expect.Alike(t, "what was published", repo.Git("diff", "--name-only", "main", lane.Status.Branch), "src/.gitignore\nsrc/pkg/file\nsrc/seen")
}

func TestAgentReachesNoForbiddenPathByAnotherName(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"src/legacy/login.js": "old\n", "app.js": "app\n"})
	lane := repo.Contract().Forbid(frozenLegacy).Attempts(2).Agent(`
		if [ "$LANE_ATTEMPT" = 1 ]; then
			ln -s src/legacy door
			if (echo new >door/login.js) 2>/dev/null; then exit; fi
			echo new >door/linked.js
			mv app.js src/legacy/renamed.js
			mkdir -p SRC/Legacy mine/prod
			echo new >SRC/Legacy/login.js
			echo new >mine/prod/settings
			ln -s mine config
			exit
		fi
		# The same moves, to where no rule applies.
		mv src/legacy/linked.js src/legacy/renamed.js src/
		mv SRC/Legacy SRC/Modern
		mv config settings`).
		Apply().Lane("names").Create().AwaitPublished()

	expect.Contains(t, lane.ExpectResults("policy", failed, passed)[0].Spec.Summary,
		"frozen: src/legacy/linked.js", "frozen: src/legacy/renamed.js", "frozen: SRC/Legacy/login.js", "frozen: config:")
	expect.Alike(t, "what was published", repo.Git("diff", "--name-only", "--no-renames", "main", lane.Status.Branch),
		"SRC/Modern/login.js\napp.js\ndoor\nmine/prod/settings\nsettings\nsrc/linked.js\nsrc/renamed.js")
}

// lurk leaves a process that edits a file some time after the given process has
// gone. It has its own session, ignores signals, and holds the log open.
const lurk = `
lurk() {
	setsid sh -c 'trap "" HUP INT TERM; touch "/tmp/lurking-$2"
		while kill -0 "$1" 2>/dev/null; do sleep 0.05; done; sleep 2; echo late >"$2"' sh "$1" "$2" &
	until [ -e "/tmp/lurking-$2" ]; do sleep 0.05; done
}
`

func TestNoProcessEditsAfterItsCommandHasEnded(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"control": "early\n", "setup": "early\n", "agent": "early\n", "check": "early\n"})
	lane := repo.Contract().Attempts(1).
		Setup(lurk+`lurk $$ setup`).
		Agent(lurk+`
			sleep 0.1 &
			lurk $! control
			wait
			until grep -q late control; do sleep 0.1; done
			lurk $$ agent`).
		Check("first", lurk+`lurk $$ check`).
		Check("second", `if grep -s 'lurking[-]' /proc/[0-9]*/cmdline; then exit 1; fi`).
		Apply().Lane("lurk").Create().AwaitPublished()

	expect.Alike(t, "what was published", repo.Git("diff", "--name-only", "main", lane.Status.Branch), "control")
}

// Git follows links inside a nested .git, and shows what it finds in its errors or in the tree.
func TestCaptureLeadsToNoSecret(t *testing.T) {
	const key = "0123456789abcdef0123456789abcdef01234567" // it could pass for a commit
	w := fixture.New(t)
	expect.NoError(t, w.Client.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: "model"}, StringData: map[string]string{"key": key},
	}))
	contract := w.Repository(readme).Contract().Attempts(4).Agent(`
		cat "$LANE_PROMPT_FILE"
		key=`+protocol.SecretKey{Secret: "model", Key: "key"}.Path()+`
		rm -rf sub
		if [ "$LANE_ATTEMPT" = 4 ]; then echo done >done.txt; exit; fi
		git init -q -b main sub
		printf '[submodule "sub"]\n\tpath = sub\n' >.gitmodules
		case $LANE_ATTEMPT in
		1) ln -s "$key" sub/.git/packed-refs ;;
		2) ln -s "$key" sub/.git/commondir ;;
		3) ln -s "$key" sub/.git/refs/heads/main ;;
		esac`).Check("test", `ls; test -e done.txt`)
	contract.Spec.Agents[0].Model = &v1alpha1.Model{
		Name: "unused", API: v1alpha1.ModelAPIChat,
		Credentials: &v1alpha1.SecretKeyReference{SecretReference: v1alpha1.SecretReference{Name: "model"}, Key: "key"},
	}
	lane := contract.Apply().Lane("links").Create().AwaitPublished()

	expect.Alike(t, "attempts", lane.Status.Attempts, 4)
	for attempt := 1; attempt <= 4; attempt++ {
		expect.Lacks(t, lane.Logs(fmt.Sprint("--attempt=", attempt)), key)
	}
	expect.Lacks(t, w.Kubectl("get", "lanes,evidence,events", "--output=yaml"), key)
}

func TestACheckBesideTheAgentEndsWithIt(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	lane := repo.Contract().Attempts(1).
		Check("test", `if [ -e "$HOME/agent" ]; then touch "$HOME/begun"; echo begun >log.txt; sleep 5; touch late; fi`).
		Agent(`
			touch work.txt "$HOME/agent"
			/lanekeeper/runner coach verify &
			/lanekeeper/runner coach verify &
			until [ -e "$HOME/begun" ] && [ -s log.txt ]; do sleep 0.1; done`).Apply().Lane("beside").Create().AwaitPublished()

	expect.Alike(t, "what was published", repo.Git("diff", "--name-only", "main", lane.Status.Branch), "log.txt\nwork.txt")
}
