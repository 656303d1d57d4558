package release

import (
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/git"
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

func TestASquashOfAReleasedRecordVerifies(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		dir, ctx := t.TempDir(), t.Context()
		record := expect.Must(audit.Peek([]byte(f.Read(t, "records", "published.json"))))
		clone := filepath.Join(dir, "clone")
		squash := shell.Run(t, dir, `tar -xzf "$1"; git clone -q "$2" origin; cd origin; git checkout -qb moved "$3"
			echo moved > moved; git add moved; git commit -qm moved; git merge -q --squash "$4" >&2; git commit -qm squash
			git clone -q --single-branch --no-local . ../clone; git rev-parse HEAD`,
			f.Path(StoreFile), f.Path(RepositoriesDir, "repo1.bundle"), record.Source.Base, record.Source.Commit)
		for commit, want := range map[string]int{squash: 0, squash + "~": 1} {
			var out strings.Builder
			exit := cli.Run(ctx, Verdict{Record: "published.json", Commit: commit}.Args(f, clone), genericiooptions.IOStreams{Out: &out, ErrOut: &out})
			expect.Equal(t, out.String(), exit, want)
		}

		blobs := expect.Must(store.Open(ctx, "file://"+dir))
		defer blobs.Close()
		records := archive.Archive{Blobs: blobs}
		expect.NoError(t, records.Index(ctx, record))
		digests := expect.Must(git.Open(git.Layout{Dir: filepath.Join(clone, ".git")}).DigestPatch(ctx, squash+"~", squash))
		found := expect.Must(records.ByCommit(ctx, record.Lane.Namespace, []string{string(record.Lane.NamespaceUID)}, audit.PatchKeys(digests)[0]))
		expect.Equal(t, "found by its patch", found, []audit.Reference{{NamespaceUID: string(record.Lane.NamespaceUID), Lane: "published", ID: record.ID()}})
	})
}
