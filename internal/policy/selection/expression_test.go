package selection_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const holds = "holds for the change to "

func TestValidateExpression(t *testing.T) {
	for source, want := range map[string]string{
		`change.files.exists(f, f.path.glob("a/**") && f.additions > 9)`: "",
		`change.paths`:                         "must be true or false",
		`dyn(true)`:                            "must be true or false",
		`change.pathz == []`:                   "use one of change.addedDependencies, ",
		`change.files.exists(f, f.size > 1)`:   "undefined field 'size'",
		`change.scenario == 1`:                 "no matching overload",
		"true &&\n(":                           "line 2",
		` `:                                    "Syntax error",
		`change.paths.exists(p, p.glob("[a"))`: `the glob "[a"`,
		`change.paths.exists(p, p.matches("(a"))`: "invalid matches argument",

		`["ab"]` + strings.Repeat(".map(s, s + s)", 27) + ` == []`:                         "could take too long",
		`change.files.filter(f, f.link).exists(f, f.path.contains(change.paths[0]))`:       "",
		`change.owners.exists(o, o.matches("^@acme/")) || change.scenario.contains("fix")`: "",
	} {
		if err := selection.ValidateExpression(source); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestExpressions(t *testing.T) {
	change := selection.Change{
		Files:        []selection.File{{Path: "API/a.ts", Status: selection.Deleted, Deletions: 7}, {Path: "b", Status: selection.Added, Additions: 3}},
		Ownership:    selection.Ownership{Owners: map[string][]string{"b": {"@web"}}},
		Dependencies: selection.Dependencies{Unreadable: "package.json cannot be read"},
	}
	for source, want := range map[string]string{
		`change.files.exists(f, f.path.glob("api/**") && f.status == "deleted" && f.deletions == 7)`: holds + "API/a.ts and 1 more file",
		`change.files.exists(f, f.path.glob("api/**") && f.additions > 0)`:                           "",

		`change.additions == 3 && change.deletions == 7`:            holds,
		`change.scenario == "fix" && change.owners == ["@web"]`:     holds,
		`"c" in change.paths`:                                       "",
		`change.paths[2] == "c"`:                                    "gave no answer, so it holds: index out of bounds",
		`"b".glob("[" + change.scenario)`:                           `gave no answer, so it holds: the glob "[fix"`,
		`nonsense`:                                                  "gave no answer",
		`"zod" in change.addedDependencies`:                         "gave no answer, so it holds: package.json cannot be read",
		`change.removedDependencies.exists(d, d == "zod")`:          "gave no answer, so it holds: package.json cannot be read",
		`"c" in change.paths && size(change.addedDependencies) > 0`: "",
	} {
		t.Run(source, func(t *testing.T) {
			wantReview(t, selection.Select(asking(protocol.ResolvedEscalation{Expression: source}), change), "asked", want)
		})
	}
}

func TestTenThousandFiles(t *testing.T) {
	var change selection.Change
	for i := range 10_000 {
		change.Files = append(change.Files, selection.File{Path: fmt.Sprintf("src/part%d/file%d.js", i%100, i), Status: selection.Modified})
	}
	expect.Equal(t, "the result", selection.Select(shop(), change), selection.Select(shop(), touching("src/a.js")))
	for source, want := range map[string]string{
		`change.files.exists(f, f.path.glob("api/**") || f.deletions > 0)`:                                             "",
		`change.files.filter(f, f.status == "modified").size() == 10000`:                                               holds,
		`change.paths.exists(a, change.paths.exists(b, a == b + "x"))`:                                                 "could take too long",
		`change.paths.filter(p, p.matches("^src/part[0-9]+/.*[.]js$")).map(p, p + "x").exists(p, p.contains("file9"))`: holds,
		`change.files.map(f, f.path).exists(p, p.startsWith("api/") || p in ["a", "b"])`:                               "",
		`change.paths.exists(p, ["a/**", "b/**"].exists(g, p.glob(g)) || p in change.owners)`:                          "",
	} {
		t.Run(source, func(t *testing.T) {
			wantReview(t, selection.Select(asking(protocol.ResolvedEscalation{Expression: source}), change), "asked", want)
		})
	}
}
