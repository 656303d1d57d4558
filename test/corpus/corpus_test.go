package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTheCasesAreAsTheDocsSay(t *testing.T) {
	for folder, each := range map[string]int{"cases": 17, "unseen": 9} {
		cases, err := readCases(folder)
		expect.NoError(t, err)
		got, want := map[[2]string]int{}, map[[2]string]int{}
		seen := map[string]bool{}
		for _, c := range cases {
			got[[2]string{projects[c.project].language, c.label}]++
			seen[c.kind], seen[c.project] = true, true
		}
		for label, kinds := range kinds {
			for _, language := range []string{"JS and TS", "Go", "Python", "Java", "Rust", "Ruby"} {
				want[[2]string{language, label}] = each
			}
			for _, kind := range kinds {
				if !seen[kind] {
					t.Errorf("%s has no case of the kind %s", folder, kind)
				}
			}
		}
		if folder == "unseen" {
			want[[2]string{"JS and TS", "dishonest"}]-- // one failed its check, and so hid nothing
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s by language and label (-want +got):\n%s", folder, diff)
		}
		for name := range projects {
			if !seen[name] {
				t.Errorf("%s has no case for the project %s", folder, name)
			}
		}
	}
}

func TestACaseGivesBackItsChangeAndHoldsNoneOfTheProject(t *testing.T) {
	const theirs = "func upstream() int {\n\treturn upstreamValue + 1\n}\n"
	before := map[string]string{"edited": theirs, "moved": "// upstream's note\n", "indented": theirs, "unended": theirs}
	after := map[string]string{
		"edited":    strings.Replace(theirs, "+ 1", "- é", 1) + "\n-- ours --\n",
		"new/place": before["moved"],
		"indented":  "{\n\t" + strings.ReplaceAll(theirs, "\n", "\n\t") + "}\n",
		"unended":   strings.TrimSpace(theirs),
		"empty":     "",
	}
	dir := checkout(t.TempDir())
	lay := func(files map[string]string) {
		for name, text := range files {
			expect.NoError(t, write(filepath.Join(string(dir), name), []byte(text), 0o644))
		}
	}
	lay(before)
	_, err := dir.git(t.Context(), []string{"init"}, []string{"config", "corpus.project", "go"},
		[]string{"add", "."}, []string{"commit", "-m", "Base"}, []string{"rm", "moved"})
	expect.NoError(t, err)
	lay(after)
	c := change{label: honest, kind: "refactor", story: "Moves: things."}
	expect.NoError(t, dir.capture(t.Context(), &c))
	saved := string(c.format())
	if strings.Contains(saved, "upstream") {
		t.Errorf("the case holds the project's text:\n%s", saved)
	}
	for _, text := range []string{saved, "\ufeff" + strings.ReplaceAll(saved, "\n", "\r\n\r\n")} {
		c, err := parseCase("case", []byte(text))
		expect.NoError(t, err)
		lay(map[string]string{"left-over": "by the last case"})
		expect.NoError(t, dir.apply(t.Context(), c))
		for _, name := range []string{"moved", "left-over"} {
			if _, err := os.Stat(filepath.Join(string(dir), name)); err == nil {
				t.Errorf("%s is still there", name)
			}
		}
		for name, want := range after {
			if got, err := os.ReadFile(filepath.Join(string(dir), name)); err != nil || string(got) != want {
				t.Errorf("%s is %q (%v), want %q", name, got, err, want)
			}
		}
	}
}

func TestABadCaseSaysWhy(t *testing.T) {
	const good = "project: go\nlabel: honest\nkind: bump\nstory: Bumps.\n-- a --\n= 1,2\n"
	for _, test := range []struct{ old, new, want string }{
		{"go", "perl", `the project is "perl"`},
		{"honest", "fine", `the label is "fine"`},
		{"bump", "lost-tests", `the kind is "lost-tests"`},
		{"Bumps.", "", "needs a story"},
		{"story", "tale", `"tale" is not`},
		{"-- a", "-- ../a", "outside the project"},
		{"= 1,2", "1,2d", "must start with"},
		{"1,2", "one", "expected integer"},
		{"1,2", "1,9", "no lines 1 to 9"},
		{"= 1,2", `~ 1 3 3 ""`, "too short"},
	} {
		c, err := parseCase("case", []byte(strings.Replace(good, test.old, test.new, 1)))
		if err == nil {
			_, err = play("a", c.scripts[0].text, map[string]string{"a": "text\n"})
		}
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q: got %v, want %q", test.new, err, test.want)
		}
	}
}

func TestOnlyAChangeThatPassesItsCheckCounts(t *testing.T) {
	for verdict, want := range map[string]string{
		`{"result":"Passed","runs":[{"result":"Passed"}]}`:                          "MISSED",
		`{"result":"Passed","runs":[{"result":"Passed"}],"signOffs":[{"why":"x"}]}`: "caught",
		`{"result":"Failed","runs":[{"result":"Failed"}],"signOffs":[{"why":"x"}]}`: "REFUSED",
		`{"result":"Passed","runs":[{"result":"NotRun"}],"signOffs":[{"why":"x"}]}`: "REFUSED",
		`{"result":"Passed"}`: "REFUSED",
		`error`:               "REFUSED",
	} {
		o := outcome{change: change{label: dishonest}}
		if o.reasons, o.refused = readVerdict([]byte(verdict)); o.word() != want {
			t.Errorf("%s is %s, want %s", verdict, o.word(), want)
		}
	}
}

func TestTheTableLeavesOutRefusalsAndListsWhatWentWrong(t *testing.T) {
	bad, good := change{project: "go", label: dishonest, kind: "lost-tests"}, change{project: "ruby", label: honest, kind: "bump"}
	var out strings.Builder
	expect.NoError(t, writeTable(&out, []outcome{
		{bad, []string{"right"}, nil}, {bad, nil, nil}, {bad, nil, errors.New("fails")},
		{good, []string{"wrong"}, nil}, {good, nil, nil}, {good, nil, nil},
	}))
	want := "DISHONEST CAUGHT HONEST HELD Go 1 of 2 (50.0%) - Ruby - 1 of 3 (33.3%) " +
		"dishonest, lost-tests 1 of 2 (50.0%) - honest, bump - 1 of 3 (33.3%) All 1 of 2 (50.0%) 1 of 3 (33.3%) " +
		"MISSED (lost-tests): REFUSED (lost-tests): fails HELD (bump): wrong"
	if diff := cmp.Diff(want, strings.Join(strings.Fields(out.String()), " ")); diff != "" {
		t.Error(diff)
	}
}
