package diffview

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestBetween(t *testing.T) {
	r := newRepo(t)
	base := r.tree("", project)
	const binary = "is not shown: git takes the file for binary, before or after the change."
	for name, tc := range map[string]struct {
		earlier, later string
		want           []string
	}{
		"the same":          {earlier: `echo two > a; printf '\0' > image; rm link`, later: `echo two > a; printf '\0' > image; rm link`},
		"one more line":     {earlier: "echo two >> a", later: "echo two >> a; echo three >> a", want: []string{"modified a", "1|1||one", "2|2||two", "|3|+|three"}},
		"an edit undone":    {earlier: "echo two > a", later: ":", want: []string{"modified a", "1||−|two", "|1|+|one"}},
		"a deletion undone": {earlier: "rm a", later: ":", want: []string{"added a", "|1|+|one"}},
		"a new file undone": {earlier: "echo new > b", later: ":", want: []string{"deleted b", "1||−|new"}},
		"a new file edited": {earlier: "echo new > b", later: "echo newer > b", want: []string{"modified b", "1||−|new", "|1|+|newer"}},
		"edited, deleted":   {earlier: "echo two > a", later: "rm a", want: []string{"deleted a", "1||−|two"}},
		"renamed again":     {earlier: "mv numbers m", later: "mv numbers n", want: []string{"renamed n; from m", "Its content is unchanged."}},
		"renamed, then executable": {
			earlier: "mv numbers m", later: "mv numbers m; chmod +x m",
			want: []string{"modified m; regular file → executable", "Its content is unchanged."},
		},
		"numbers count the lines that both added": {
			earlier: "(echo 0; seq 20) > numbers", later: "(echo 0; seq 21) > numbers",
			want: []string{"modified numbers", "19|19||18", "20|20||19", "21|21||20", "|22|+|21"},
		},
		"other binary content": {earlier: `printf '\0a' > image`, later: `printf '\0b' > image`, want: []string{"modified image; binary", "Its content, now 2 bytes, " + binary}},
		"binary content undone": {
			earlier: `printf '\0a' > image`, later: ":",
			want: []string{"modified image; binary", "A binary file, which is not shown. Its content is that of the base again."},
		},
		"text that was binary": {
			earlier: `printf '\0' > a`, later: "echo two > a",
			want: []string{"modified a", "This file was binary in the earlier revision, so it is compared with the base.", "1||−|one", "|1|+|two"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := repo{t, r.dir}
			changes, err := Between(r.changes(base, r.tree(base, tc.earlier)), r.changes(base, r.tree(base, tc.later)))
			if err != nil {
				t.Fatal(err)
			}
			expect.Alike(t, "page", read(Render(changes, 1, lexers.Match, never)), tc.want)
		})
	}
}

func TestBetweenNeedsOneBase(t *testing.T) {
	r := newRepo(t)
	one, two, result := r.tree("", "echo one > a"), r.tree("", "echo two > a"), r.tree("", "echo three > a")
	if _, err := Between(r.changes(one, result), r.changes(two, result)); !errors.Is(err, errOtherBase) {
		t.Errorf("error = %v, want %v", err, errOtherBase)
	}
}

// Whatever two revisions did to a file, the hunks must turn the one into the other, at the lines that they name.
func TestBetweenLeadsFromOneRevisionToTheOther(t *testing.T) {
	const files = 200
	r, random := newRepo(t), rand.New(rand.NewPCG(1, 2))
	edit := func(content string, edits int) string {
		lines := strings.SplitAfter(content, "\n")
		for range random.IntN(edits) {
			at := random.IntN(len(lines) + 1)
			lines = slices.Delete(lines, at, min(len(lines), at+random.IntN(3)))
			for range random.IntN(6) {
				lines = slices.Insert(lines, at, strconv.Itoa(random.IntN(30))+"\n")
			}
		}
		if content = strings.Join(lines, ""); random.IntN(8) == 0 {
			return strings.TrimSuffix(content, "\n")
		}
		return content
	}
	var contents [files][3]string
	for i := range contents {
		c := &contents[i]
		c[0] = edit("", 50)
		c[1] = edit(c[0], 6)
		c[2] = edit(c[i%2], 4)
	}
	var trees [3]string
	for version := range trees {
		for i, c := range contents {
			if err := os.WriteFile(filepath.Join(r.dir, fmt.Sprint(i)), []byte(c[version]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		trees[version] = r.sh("git add -A; git write-tree")
	}
	changes, err := Between(r.changes(trees[0], trees[1]), r.changes(trees[0], trees[2]))
	if err != nil {
		t.Fatal(err)
	}
	hunks := map[string][]*gitdiff.TextFragment{}
	for _, c := range changes {
		hunks[c.Path()] = c.Hunks
	}
	for i, c := range contents {
		var got bytes.Buffer
		if err := gitdiff.Apply(&got, strings.NewReader(c[1]), &gitdiff.File{TextFragments: hunks[fmt.Sprint(i)]}); err != nil {
			t.Fatalf("file %d: %v", i, err)
		}
		expect.Alike(t, fmt.Sprint("file ", i), got.String(), c[2])
		later := strings.SplitAfter(c[2], "\n")
		for _, h := range hunks[fmt.Sprint(i)] {
			for n, l := range slices.DeleteFunc(h.Lines, func(l gitdiff.Line) bool { return !l.New() }) {
				expect.Alike(t, fmt.Sprint("a line of file ", i), l.Line, later[int(h.NewPosition)+n-1])
			}
		}
	}
}
