package release

import (
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestRecordsAreJudgedAsTheReleaseJudgedThem(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		clone := t.TempDir()
		shell.Run(t, clone, `git clone --quiet "$1" .`, f.Path(RepositoriesDir, "repo1.bundle"))
		exits := map[int]bool{}
		for _, v := range List[Verdict](t, f, VerdictsFile) {
			var out strings.Builder
			exit := cli.Run(t.Context(), v.Args(f, clone), genericiooptions.IOStreams{In: strings.NewReader(""), Out: &out, ErrOut: &out})
			if exits[exit] = true; exit != v.Exit {
				t.Errorf("%+v now has the exit status %d:\n%s", v, exit, &out)
			}
		}
		expect.Equal(t, "exit statuses", exits, map[int]bool{0: true, 1: true, 3: true})
	})
}
