package git_test

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const patchProject = `git init -q; seq 100 199 > a; seq 5000 | tr '\n' '\0' > bin; printf 'x\n\ny\n' > é; git add .; git commit -qm base
edit() { sed "$2" "$1" > .tmp; cat .tmp > "$1"; rm .tmp; }
long() { head -c "$1" /dev/zero | tr '\0' x; }
link() { git update-index --add --cacheinfo "160000,$(echo "$1" | git hash-object --stdin),lib"; mkdir -p lib; }
`

// digestOf is that of what change does, after moved has made a new base.
func digestOf(t *testing.T, moved, change, settings string) string {
	t.Helper()
	dir := t.TempDir()
	trees := strings.Fields(shell.Run(t, dir, patchProject+moved+"\ngit add -A; git write-tree\n"+change+"\ngit add -A; git write-tree\n"+settings))
	t.Chdir(dir)
	local := expect.Must(git.OpenLocal(t.Context(), dir))
	defer local.Close()
	repo := expect.Must(local.Hermetic(t.Context(), trees[0]))
	return expect.Must(repo.PatchDigest(t.Context(), trees[0], trees[1]))
}

func TestANewBaseLeavesAPatchsDigest(t *testing.T) {
	for name, tt := range map[string]struct{ moved, change string }{
		"lines above":           {`edit a 1,20d`, `edit a s/150/new/`},
		"another heading":       {`edit a 's/120/func f/'`, `edit a s/150/new/`},
		"a long heading":        {`edit a "s/120/f$(long 9000)/"`, `edit a s/150/new/`},
		"a file made to run":    {`chmod +x a`, `edit a s/150/new/`},
		"a renamed file, grown": {`seq 200 900 >> a`, `mv a b; edit b s/150/new/`},
		"beside a binary file":  {`edit a 1d`, `echo more >> bin; edit a s/150/new/`},
		"beside a submodule":    {`edit a 1d`, `link one; edit a s/150/new/`},
	} {
		t.Run(name, func(t *testing.T) {
			expect.Equal(t, "digest", digestOf(t, tt.moved, tt.change, ""), digestOf(t, "", tt.change, ""))
		})
	}
}

func TestEachOtherPatchHasItsOwnDigest(t *testing.T) {
	seen := map[string]string{}
	for _, tt := range []struct{ moved, change string }{
		{"", ""},
		{"", `edit a s/150/new/`}, {`edit a s/148/near/`, `edit a s/150/new/`},
		{"", `edit a 's/150/new /'`}, {"", `edit a 's/150/ new/'`}, {"", `edit a "s/150/new$(printf '\r')/"`},
		{"", `edit a s/150/new/; chmod +x a`}, {"", `chmod +x a`},
		{"", `echo a > n`}, {"", `printf a > n`}, {"", `ln -s a n`}, {"", `echo a > m`}, {"", `echo a > n; chmod +x n`}, {"", `: > n`},
		{"", `mv a b`}, {"", `mv a c`}, {"", `cp a b`}, {"", `rm a`},
		{"", `echo 1 >> bin`}, {"", `echo 2 >> bin`}, {`printf '9' | dd of=bin conv=notrunc 2>/dev/null`, `echo 1 >> bin`},
		{"", `echo 1 >> bin; echo 1 > z`}, {"", `echo 1 >> bin; echo 2 > z`},
		{"", `link one`}, {"", `link two`},
		{"", `echo 'index 1' > n`}, {"", `echo 'index 2' > n`}, {"", `printf 'GIT binary patch\n1\n' > n`}, {"", `printf 'GIT binary patch\n2\n' > n`},
		// The reader's buffer ends just before these words.
		{"", `echo "$(long 4095)@@ 1" > n`}, {"", `echo "$(long 4095)@@ 2" > n`},
	} {
		got, what := digestOf(t, tt.moved, tt.change, ""), tt.moved+" | "+tt.change
		if other, ok := seen[got]; ok {
			t.Errorf("%q has the digest of %q", what, other)
		}
		seen[got] = what
	}
}

func TestAUsersSettingsLeaveAPatchsDigest(t *testing.T) {
	const change = `mv a b; edit b s/150/new/; echo z >> é`
	want := digestOf(t, "", change, "")
	home := t.TempDir()
	shell.Write(t, home, map[string]string{".gitconfig": "[diff]\nnoprefix=true\nsuppressBlankEmpty=true\n", "git/attributes": "* binary\n"})
	for name, value := range map[string]string{"HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_GLOBAL": filepath.Join(home, ".gitconfig"), "GIT_DIFF_OPTS": "-u9"} {
		t.Setenv(name, value)
	}
	expect.Equal(t, "digest", digestOf(t, "", change, `git config core.quotePath false; git config core.bigFileThreshold 1
		mkdir -p .git/info; echo '* -diff' | tee .gitattributes > .git/info/attributes`), want)
}

func TestAPatchThatIsCutShortHasNoDigest(t *testing.T) {
	_, err := git.PatchDigest(io.MultiReader(strings.NewReader("diff --git a/a b/a\n"), iotest.ErrReader(errors.New("cut"))))
	expect.Error(t, err, "cut")
}
