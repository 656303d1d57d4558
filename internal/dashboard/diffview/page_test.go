package diffview

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

const project = `seq 20 > numbers; echo one > a; printf 'x\0y' > image; ln -s a link`

func TestRender(t *testing.T) {
	r := newRepo(t)
	base := r.tree("", project)
	const unseen = "Its content is not shown: git takes the file for binary, before or after the change."
	for name, tc := range map[string]struct {
		script  string
		want    []string
		hazards Hazards
	}{
		"nothing":  {script: ":"},
		"an edit":  {script: "sed 's/^2$/two/' numbers > n; mv n numbers", want: []string{"modified numbers", "1|1||1", "2||−|2", "|2|+|two", "3|3||3", "4|4||4", "5|5||5"}},
		"deletion": {script: "rm a", want: []string{"deleted a", "1||−|one"}},
		"rename":   {script: "mv numbers 'b c'", want: []string{"renamed b c; from numbers", "Its content is unchanged."}},
		"a rename with an edit": {
			script: "mv numbers n; echo 21 >> n",
			want:   []string{"renamed n; from numbers", "18|18||18", "19|19||19", "20|20||20", "|21|+|21"},
		},
		"mode":          {script: "chmod +x a", want: []string{"modified a; regular file → executable", "Its content is unchanged."}},
		"an empty file": {script: ": > 'x b'; chmod +x 'x b'", want: []string{"added x b; executable", "The file is empty."}},
		"a link":        {script: "ln -sf ../up link", want: []string{"modified link; symbolic link", "1||−|a(no line end)", "|1|+|../up(no line end)"}},
		"a file that becomes a link": {
			script: "rm a; ln -s numbers a",
			want:   []string{"deleted a", "1||−|one", "added a; symbolic link", "|1|+|numbers(no line end)"},
		},
		"a submodule": {
			script: "mkdir lib; git update-index --add --cacheinfo 160000," + strings.Repeat("1", 40) + ",lib",
			want:   []string{"added lib; submodule", "|1|+|Subproject commit " + strings.Repeat("1", 40)},
		},
		"code hidden by a zero byte": {
			script: `printf 'run()\0' > a`, hazards: Hazards{Binary: 1},
			want: []string{"modified a; binary", "Its content, now 6 bytes, is not shown: git takes the file for binary, before or after the change."},
		},
		"a binary deletion": {script: "rm image", want: []string{"deleted image; binary", unseen}, hazards: Hazards{Binary: 1}},
		"line ends":         {script: `printf 'one\r\ntwo\rthree' > a`, hazards: Hazards{Marked: 1}, want: []string{"modified a; invisible characters", "1||−|one", "|1|+|one(CRLF)", "|2|+|two«U+000D»three(no line end)"}},
		"markup":            {script: `echo '<script>"&lt;"</script>' > '<b>.html'`, want: []string{"added <b>.html", `|1|+|<script>"&lt;"</script>`}},
		"invisible characters": {
			script: "printf '/* \u202e } \u2066 */ \u3164 = \u00a0 \\377 \U000e0041 \ufe00 日本語\\n' > x.js", hazards: Hazards{Marked: 1},
			want: []string{"added x.js; invisible characters", "|1|+|/* «U+202E» } «U+2066» */ «U+3164» = «U+00A0» «0xFF» «U+E0041» «U+FE00» 日本語"},
		},
		"a name that poses as a header": {
			script: "echo z > 'x\ndiff --git \u200b'", hazards: Hazards{Marked: 1},
			want: []string{"added x«U+000A»diff --git «U+200B»; invisible characters", "|1|+|z"},
		},
		"content that poses as a patch": {
			script: `printf '%s\n' 'diff --git a/b b/b' 'GIT binary patch' '@@ -1 +1 @@' '\ No newline' '++ b/b' > p`,
			want:   []string{"added p", "|1|+|diff --git a/b b/b", "|2|+|GIT binary patch", "|3|+|@@ -1 +1 @@", `|4|+|\ No newline`, "|5|+|++ b/b"},
		},
		"a long line": {
			script: "echo " + strings.Repeat("x", MaxLine-1) + "é-tail > long", hazards: Hazards{Cut: 1},
			want: []string{"added long; 1 line cut", "|1|+|" + strings.Repeat("x", MaxLine-1) + "«7 more bytes not shown»"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := repo{t, r.dir}
			page := Render(r.changes(base, r.tree(base, tc.script)), 1, lexers.Match, never)
			expect.Alike(t, "page", read(page), tc.want)
			expect.Alike(t, "hazards", page.Hazards, tc.hazards)
		})
	}
}

func TestParseLeavesNothingOut(t *testing.T) {
	const header = "diff --git a/a b/a\n--- a/a\n+++ b/a\n"
	for name, patch := range map[string]string{
		"a preamble":         "text\n" + header + "@@ -1 +1 @@\n-a\n+b\n",
		"lines after a hunk": header + "@@ -1 +1 @@\n-a\n+b\n+c\n",
		"a short hunk":       header + "@@ -1 +1,2 @@\n-a\n+b\n",
		"no binary content":  "diff --git a/a b/a\nindex 1..2 100644\nBinary files a/a and b/a differ\n",
	} {
		if changes, err := Parse([]byte(patch)); err == nil {
			t.Errorf("%s gave %v and no error", name, changes)
		}
	}
}

func TestEveryLineIsOnOnePage(t *testing.T) {
	r := newRepo(t)
	base := r.tree("", ":")
	changes := r.changes(base, r.tree(base, fmt.Sprintf("seq %d > a; echo last > b", 2*PageRows)))
	var got, want []string
	for n := range 2 * PageRows {
		want = append(want, fmt.Sprintf("|%d|+|%[1]d", n+1))
	}
	for number := 1; number <= 3; number++ {
		page := Render(changes, number, lexers.Match, never)
		expect.Alike(t, "pages", page.Of, 3)
		expect.Alike(t, "where the files start", []int{page.Listed[0].Page, page.Listed[1].Page}, []int{1, 3})
		expect.Alike(t, "continued and continues", []bool{page.Files[0].Continued, page.Files[0].Continues}, []bool{number > 1, number < 3})
		got = append(got, read(page)[1:]...)
	}
	expect.Alike(t, "lines", got, append(want, "added b", "|1|+|last"))
}

func TestManyFilesAreListedByPage(t *testing.T) {
	changes, listed := make([]Change, MaxListed+1), 0
	for i := range changes {
		changes[i].New.Path = fmt.Sprint(i)
	}
	for number, of := 1, 1; number <= of; number++ {
		page := Render(changes, number, lexers.Match, never)
		expect.Alike(t, "listed", len(page.Listed), len(page.Files))
		of, listed = page.Of, listed+len(page.Listed)
	}
	expect.Alike(t, "files on all pages", listed, len(changes))
}

func TestHighlighting(t *testing.T) {
	r := newRepo(t)
	base := r.tree("", `printf '/* old\nvar a = "<"\n*/\n' > a.go`)
	changes := r.changes(base, r.tree(base, `printf '// new\nvar a = "<"\n' > a.go`))
	coloured, late := Render(changes, 1, lexers.Match, never), Render(changes, 1, lexers.Match, func() bool { return true })
	for _, want := range []string{`<span class="c">/* old</span>`, `<span class="k">var</span> a = <span class="s">&#34;&lt;&#34;</span>`} {
		if rows := string(coloured.Files[0].Hunks[0].Rows); !strings.Contains(rows, want) {
			t.Errorf("no %s in %s", want, rows)
		}
	}
	expect.Alike(t, "plain", []bool{coloured.Plain, late.Plain}, []bool{false, true})
	expect.Alike(t, "the text without colours", read(late), read(coloured))
}

func TestOnlyThePluginLoadsLanguages(t *testing.T) {
	for program, want := range map[string]bool{"kubectl-lane": true, "lanekeeper": false} {
		packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../../cmd/"+program).Output()
		if err != nil {
			t.Fatal(err)
		}
		expect.Alike(t, program, strings.Contains(string(packages), "chroma/v2/lexers\n"), want)
	}
}

// BenchmarkPage parses and renders 5,000 lines of Go in 50 files, half of them deleted and half added.
func BenchmarkPage(b *testing.B) {
	r := newRepo(b)
	const write = `for f in $(seq 50); do for n in $(seq 10); do
		printf '// Step%%s is %[1]s.\nfunc Step%%s(ctx context.Context, %[1]s string) error {\n\tlog.Printf("%[1]s %%%%s", %[1]s, %%s)\n\treturn run(ctx, %[1]s)\n} // %[1]s\n' $n $n $n
	done > $f.go; done`
	base := r.tree("", fmt.Sprintf(write, "before"))
	patch := r.patch(base, r.tree(base, fmt.Sprintf(write, "after")))
	for b.Loop() {
		changes, err := Parse(patch)
		if page := Render(changes, 1, lexers.Match, never); err != nil || page.Added+page.Deleted != 5000 || page.Of != 1 {
			b.Fatalf("%d and %d lines on %d pages: %v", page.Added, page.Deleted, page.Of, err)
		}
	}
}
