package feedback

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzShell(f *testing.F) {
	for _, script := range []string{
		"cd src && cat >a.txt <<'E'\nx\nE\nmv a.txt ../b; rm -rf -- c", `sudo env A=1 sh -c "npm i -D left-pad@1 | tee -a log"`,
		"mkdir -p d; cp -t d a; sed -i -e s/a/b/ {a,b}; git -C d rm x $(touch ../.git/y)", "for a in b; do pip install -r r.txt c; done & printf '%s' a >>b",
	} {
		mutate.Add(f, script)
	}
	checkout := f.TempDir()
	f.Fuzz(func(t *testing.T, script string) {
		p := newPlan(checkout)
		(&shell{plan: p, dir: p.checkout}).script(script)
		for _, file := range p.question().Files {
			if !filepath.IsLocal(file.Path) || slices.Contains(strings.Split(file.Path, "/"), ".git") {
				t.Errorf("%q is not a path that a change could hold", file.Path)
			}
		}
		if made, _ := filepath.Glob(filepath.Join(checkout, "*")); len(made) > 0 {
			t.Errorf("reading the script made %q", made)
		}
	})
}
