package feedback

import (
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestACopyBorrowsTheIgnoredFiles(t *testing.T) {
	l := newLane(t, "sha1")
	l.sh(`printf 'target/\n.venv/\n' >> .gitignore
		mkdir -p node_modules/a node_modules/@b/c node_modules/.cache target/debug .venv/lib/site-packages/d .venv/lib/site-packages/d-1.dist-info
		ln -s ../../src node_modules/@b/own
		echo built > target/debug/app; chmod 755 target/debug/app; touch -d 2020-01-01 target/debug/app
		mkfifo target/pipe; echo x > docs/a.log; echo x > notes.txt`)
	dir := t.TempDir()
	expect.NoError(t, borrowIgnored(t.Context(), l.checkout, dir, 100))
	expect.Equal(t, "the copy", strings.ReplaceAll(l.sh("cd "+dir+`; find . -type l -printf '%P -> %l\n' -o -type f -printf '%P\n' -o -empty -printf '%P/\n' | LC_ALL=C sort`), l.checkout, ""),
		`.venv/lib/site-packages/d -> /.venv/lib/site-packages/d
.venv/lib/site-packages/d-1.dist-info/
docs/a.log
node_modules/.cache/
node_modules/@b/c -> /node_modules/@b/c
node_modules/@b/own -> ../../src
node_modules/a -> /node_modules/a
target/debug/app
`)
	expect.Equal(t, "a built file", l.sh("find "+dir+"/target/debug/app -printf '%m %TY %s'"), "755 2020 6")
	expect.Error(t, borrowIgnored(t.Context(), l.checkout, t.TempDir(), 5), "too large")

	dir = t.TempDir()
	l.sh("ln -s \"$PWD/src\" " + dir + "/docs")
	expect.Error(t, borrowIgnored(t.Context(), l.checkout, dir, 100))
	l.sh("test ! -e src/a.log")
}

func TestOlderReportsCountOnlyForAPassThatWroteNone(t *testing.T) {
	l := newLane(t, "sha1")
	l.sh("mkdir out; printf old > out/a.xml; touch -d 2020-01-01 out/a.xml")
	read := func(passed bool) (all string) {
		for _, report := range readReports(l.checkout, []string{"out/*.xml"}, time.Now().Add(-time.Hour), passed) {
			all += string(report)
		}
		return all
	}
	expect.Equal(t, "after a pass", read(true), "old")
	expect.Equal(t, "after a failure", read(false), "")
	l.sh("printf new > out/b.xml")
	expect.Equal(t, "beside a new one", read(true), "new")
}
