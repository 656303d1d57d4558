package diffview

import (
	"bytes"
	"html"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// repo makes patches with the code that makes a lane's.
type repo struct {
	t   testing.TB
	dir string
}

func newRepo(t testing.TB) repo {
	r := repo{t, t.TempDir()}
	r.sh("git init -q --template=")
	return r
}

func (r repo) sh(script string) string {
	r.t.Helper()
	return shell.Run(r.t, r.dir, script)
}

// tree runs a script in a checkout of another tree, or of nothing.
func (r repo) tree(from, script string) string {
	r.t.Helper()
	if from == "" {
		from = "$(git mktree </dev/null)"
	}
	return r.sh("git read-tree --reset -u " + from + "\n" + script + "\ngit add -A; git write-tree")
}

func (r repo) patch(from, to string) []byte {
	r.t.Helper()
	var patch bytes.Buffer
	if err := git.Open(git.Layout{Dir: filepath.Join(r.dir, ".git")}).Patch(r.t.Context(), from, to, &patch); err != nil {
		r.t.Fatal(err)
	}
	return patch.Bytes()
}

func (r repo) changes(from, to string) []Change {
	r.t.Helper()
	changes, err := Parse(r.patch(from, to))
	if err != nil {
		r.t.Fatal(err)
	}
	return changes
}

func never() bool { return false }

var (
	cells = strings.NewReplacer("</td><td>", "|", "</tr>", "\n", "<mark>", "«", "</mark>", "»", "<small>", "(", "</small>", ")")
	tags  = regexp.MustCompile(`<[^>]*>`)
)

func plain[S ~string](markup S) string {
	return html.UnescapeString(tags.ReplaceAllString(cells.Replace(string(markup)), ""))
}

// read gives what a person would see of the files on a page, without the hunks' headers.
func read(p Page) (lines []string) {
	for _, f := range p.Files {
		title := []string{f.Status + " " + plain(f.Dir+f.Name)}
		if f.From != "" {
			title = append(title, "from "+plain(f.From))
		}
		lines = append(lines, strings.Join(append(append(title, f.Facts...), f.Warnings...), "; "))
		if f.Note != "" {
			lines = append(lines, f.Note)
		}
		for _, h := range f.Hunks {
			lines = append(lines, strings.Split(strings.TrimSuffix(plain(h.Rows), "\n"), "\n")...)
		}
	}
	return lines
}
