package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

var shopRules = Rules{
	Forbid: []Forbid{
		{Name: "frozen", Paths: []string{"src/legacy/**"}, Reason: "Frozen."},
		{Name: "dates", Dependencies: []string{"moment", "pypi:requests"}, Reason: "Use Intl."},
	},
}

func compile(t testing.TB, rules Rules) *Policy {
	t.Helper()
	p, err := Compile(rules)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func printed(violations []Violation) (lines []string) {
	for _, v := range violations {
		lines = append(lines, v.String())
	}
	return lines
}

// In these tests a blob's ID is its content.
func file(content string) git.Entry { return git.Entry{Mode: "100644", ID: content} }

func readID(id string) ([]byte, error) {
	if id == "huge" {
		return nil, ErrTooLarge
	}
	return []byte(id), nil
}

func TestJudge(t *testing.T) {
	var (
		none       git.Entry
		link       = git.Entry{Mode: git.ModeSymlink, ID: "{}"}
		submodule  = git.Entry{Mode: git.ModeSubmodule, ID: "1"}
		clean      = file(`{}`)
		moment     = file(`{"dependencies": {"moment": "1"}}`)
		newMoment  = file(`{"devDependencies": {"moment": "2"}}`)
		locked     = file(`{"packages": {"node_modules/moment": {"version": "1"}}}`)
		includes   = file("-r other.txt\n")
		addsMoment = ": adds the forbidden npm package moment"
	)
	for name, tt := range map[string]struct {
		changes []git.Change
		scope   []string
		want    []string
	}{
		"allowed": {changes: []git.Change{{Path: "src/legacy.js", Old: none, New: clean}, {Path: "src/legacy/kept.js", Old: clean, New: clean}}},
		"every way to touch a path": {
			changes: []git.Change{
				{Path: "src/legacy/e", Old: clean, New: link}, {Path: "src/legacy/d", Old: clean, New: git.Entry{Mode: "100755", ID: clean.ID}}, {Path: "src/legacy/c", Old: clean, New: none},
				{Path: "src/legacy/b", Old: clean, New: moment}, {Path: "SRC/Legacy/a", Old: none, New: submodule},
			},
			want: []string{
				"frozen SRC/Legacy/a: adds a submodule at a forbidden path",
				"frozen src/legacy/b: changes a file at a forbidden path",
				"frozen src/legacy/c: deletes a file at a forbidden path",
				"frozen src/legacy/d: changes the mode of a file at a forbidden path",
				"frozen src/legacy/e: replaces a file with a symbolic link at a forbidden path",
			},
		},
		"parent replaced": {
			changes: []git.Change{{Path: "src", Old: none, New: link}},
			want:    []string{"frozen src: adds a symbolic link in place of a directory that holds a forbidden path"},
		},
		"parent moved to another commit": {
			changes: []git.Change{{Path: "src", Old: submodule, New: git.Entry{Mode: git.ModeSubmodule, ID: "2"}}},
			want:    []string{"frozen src: changes a submodule in place of a directory that holds a forbidden path"},
		},
		"parent was a file already": {changes: []git.Change{{Path: "src", Old: clean, New: moment}}},
		"scope is exact": {
			changes: []git.Change{{Path: "test/a", Old: none, New: clean}, {Path: "Test/a", Old: none, New: clean}, {Path: "b", Old: clean, New: none}},
			scope:   []string{"test/"},
			want:    []string{"scope Test/a: adds a file outside the scope", "scope b: deletes a file outside the scope"},
		},
		"package added":   {changes: []git.Change{{Path: "a/package.json", Old: clean, New: moment}}, want: []string{"dates a/package.json" + addsMoment}},
		"package kept":    {changes: []git.Change{{Path: "package.json", Old: moment, New: newMoment}}},
		"package removed": {changes: []git.Change{{Path: "package.json", Old: moment, New: clean}, {Path: "a/package.json", Old: moment, New: none}}},
		"manifest moved":  {changes: []git.Change{{Path: "a/package.json", Old: none, New: moment}, {Path: "b/package.json", Old: moment, New: none}}},
		"manifest moved and copied": {
			changes: []git.Change{{Path: "a/package.json", Old: none, New: moment}, {Path: "b/package.json", Old: moment, New: none}, {Path: "c/package.json", Old: none, New: moment}},
			want:    []string{"dates c/package.json" + addsMoment},
		},
		"other file made a manifest": {
			changes: []git.Change{{Path: "package.json", Old: none, New: moment}, {Path: "notes.json", Old: moment, New: none}},
			want:    []string{"dates package.json" + addsMoment},
		},
		"lockfile catches up": {changes: []git.Change{{Path: "package-lock.json", Old: none, New: locked}, {Path: "package.json", Old: moment, New: moment}}},
		"lockfile of another directory": {
			changes: []git.Change{{Path: "a/package-lock.json", Old: none, New: locked}, {Path: "package.json", Old: moment, New: moment}},
			want:    []string{"dates a/package-lock.json" + addsMoment},
		},
		"lockfile and manifest at once": {
			changes: []git.Change{{Path: "package-lock.json", Old: clean, New: locked}, {Path: "package.json", Old: clean, New: moment}},
			want:    []string{"dates package-lock.json" + addsMoment, "dates package.json" + addsMoment},
		},
		"transitive package promoted": {
			changes: []git.Change{{Path: "package-lock.json", Old: locked, New: locked}, {Path: "package.json", Old: clean, New: moment}},
			want:    []string{"dates package.json" + addsMoment},
		},
		"old version unreadable": {changes: []git.Change{{Path: "package.json", Old: file("huge"), New: moment}}, want: []string{"dates package.json" + addsMoment}},
		"new version unreadable": {
			changes: []git.Change{{Path: "a/package.json", Old: clean, New: link}, {Path: "b/package.json", Old: none, New: file("huge")}},
			want: []string{
				"readable-manifests a/package.json: cannot be read: it is a symbolic link; make it a plain file",
				"readable-manifests b/package.json: cannot be read: too large to read",
			},
		},
		"unreadable manifest moved": {changes: []git.Change{{Path: "a/package.json", Old: file("{"), New: none}, {Path: "b/package.json", Old: none, New: file("{")}}},
		"move escapes the checked includes": {
			changes: []git.Change{{Path: "requirements/requirements.txt", Old: includes, New: none}, {Path: "requirements.txt", Old: none, New: includes}},
			want:    []string{`readable-manifests requirements.txt: line 1: includes "other.txt"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			verdict, err := compile(t, shopRules).Judge(tt.changes, tt.scope, readID)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, v := range slices.Concat(verdict.Violations, verdict.Doubts) {
				detail, _, _ := strings.Cut(v.Detail, ",")
				got = append(got, fmt.Sprintf("%s %s: %s", v.Rule, v.File, detail))
			}
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestJudgeFailsClosed(t *testing.T) {
	p, changes := compile(t, Rules{}), []git.Change{{Path: "package.json", Old: file("{}"), New: file("{")}}
	if verdict, err := p.Judge(changes, nil, readID); err != nil || len(verdict.Violations) != 1 {
		t.Errorf("a broken manifest with no rules: %v, %v", verdict, err)
	}
	lost := errors.New("lost")
	if _, err := p.Judge(changes, nil, func(string) ([]byte, error) { return nil, lost }); !errors.Is(err, lost) {
		t.Errorf("a failed read: %v", err)
	}
	if _, err := p.Judge(changes, []string{"["}, readID); err == nil {
		t.Error("a malformed scope was accepted")
	}
	for _, rules := range []Rules{
		{Forbid: []Forbid{{Name: "bad", Paths: []string{"["}}}},
		{Forbid: []Forbid{{Name: "bad", Dependencies: []string{"moment@2"}}}},
		{Require: []Require{{Name: "bad", OnPaths: []string{"["}}}},
	} {
		if _, err := Compile(rules); err == nil || !strings.Contains(err.Error(), "rule bad") {
			t.Errorf("Compile(%v) = %v", rules, err)
		}
	}
}

func TestContext(t *testing.T) {
	if Context([]git.Change{{Path: "package.json", New: file("{}")}}) != nil {
		t.Error("context is wanted though no lockfile changed")
	}
	wanted := Context([]git.Change{{Path: "a/yarn.lock", New: file("")}, {Path: "a/go.mod", New: file("")}})
	got := slices.DeleteFunc([]string{"package.json", "a/package.json", "a/package-lock.json", "a/go.mod", "a/x.js"}, func(f string) bool { return !wanted(f) })
	if diff := cmp.Diff([]string{"a/package.json"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestReviews(t *testing.T) {
	p := compile(t, Rules{Require: []Require{
		{Name: "auth", Reviewer: "security", OnPaths: []string{"**/auth/**", "lib/keys/*"}},
		{Name: "billing", Reviewer: "security", OnPaths: []string{"**/billing/**"}},
		{Name: "all", Reviewer: "lead"},
	}})
	lead := Review{"lead", "rule all", "rule all applies to every change, such as a"}
	for other, want := range map[string][]Review{
		"b":                {lead},
		"x/Auth/billing/b": {lead, {"security", "rule auth", "rule auth applies to x/Auth/billing/b"}, {"security", "rule billing", "rule billing applies to x/Auth/billing/b"}},
		"lib":              {lead, {"security", "rule auth", "rule auth applies to lib"}},
	} {
		verdict, err := p.Judge([]git.Change{{Path: other, New: file("1")}, {Path: "a", Old: file("1")}}, nil, readID)
		if diff := cmp.Diff(Verdict{Reviews: want}, verdict); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", other, err, diff)
		}
	}
	verdict, _ := p.Judge([]git.Change{{Path: strings.Repeat("\n", 4000), New: file("1")}}, nil, readID)
	if why := verdict.Reviews[0].Why; len(why) > 500 || strings.Contains(why, "\n") {
		t.Errorf("Why is %q", why)
	}
}

func TestPathAndSummary(t *testing.T) {
	p := compile(t, shopRules)
	if got := p.Path("test/a", []string{"test"}); got != nil {
		t.Errorf("an allowed path: %v", got)
	}
	violations := p.Path("src/legacy/a\n\x1b[2J\u202e\xff", []string{"test"})
	const (
		frozen = `POLICY_DENIED rule frozen: "src/legacy/a\n\x1b[2J\u202e\xff": is a forbidden path. Frozen.`
		scope  = `POLICY_DENIED rule scope: "src/legacy/a\n\x1b[2J\u202e\xff": is outside the scope. The lane may change only test`
	)
	for maxLines, want := range []string{"… and 2 more", frozen + "\n… and 1 more", frozen + "\n" + scope, frozen + "\n" + scope} {
		if diff := cmp.Diff(want, Summary(violations, maxLines)); diff != "" {
			t.Error(diff)
		}
	}
}
