package file

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

const (
	bare = `forbid:
  - paths: [2024-01-01]
require:
  - reviewer: security
    on_paths: ["**/auth/**"]
  - test_coverage_delta: ">= 0"
`
	header = "apiVersion: lanekeeper.dev/v1alpha1\nkind: BackpressureContract\nmetadata: {name: shop}\n"
	shop   = header + "spec:\n  budget: {timeout: 1h}\n  policy:\n    forbid: [{dependencies: [moment]}]\n"
)

func TestLoad(t *testing.T) {
	bareRules := policy.Rules{
		Forbid:  []policy.Forbid{{Name: "forbid[0]", Paths: []string{"2024-01-01"}}},
		Require: []policy.Require{{Name: "require[0]", Reviewer: "security", OnPaths: []string{"**/auth/**"}}},
	}
	moment := policy.Forbid{Name: "shop/forbid[0]", Dependencies: []string{"moment"}}
	long := strings.Repeat("a", foldedAt)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(bare)
	if err != nil {
		t.Fatal(err)
	}
	for name, tt := range map[string]struct {
		file string
		want policy.Rules
	}{
		"bare":         {bare, bareRules},
		"camel case":   {strings.NewReplacer("on_paths", "onPaths", "test_coverage_delta", "testCoverageDelta").Replace(bare), bareRules},
		"BOM and CRLF": {"\ufeff# ours\r\n" + strings.ReplaceAll(bare, "\n", "\r\n"), bareRules},
		"UTF-16":       {utf16, bareRules},
		"among other kinds": {
			"---\nkind: Namespace\n---\n" + shop + "---\napiVersion: lanekeeper.dev/v1alpha1\nkind: AgentLane\nspec: {}\n---\n",
			policy.Rules{Forbid: []policy.Forbid{moment}},
		},
		"as kubectl lists it": {
			`{"kind": "List", "items": [{"apiVersion": "lanekeeper.dev/v1alpha1", "kind": "BackpressureContract",
			"metadata": {"name": "shop", "creationTimestamp": "2026-01-02T03:04:05Z", "managedFields": [{"fieldsV1": {"f:spec": {}}}]},
			"spec": {"policy": {"forbid": [{"dependencies": ["moment"]}]}}, "status": {"observedGeneration": 1}}]}`,
			policy.Rules{Forbid: []policy.Forbid{moment}},
		},
		"blanks in a name, and a reason of two lines": {
			"forbid:\n- paths:\n  - my docs # ours\n  - " + long + "\n    notes\n  reason: It is\n    frozen.\n",
			policy.Rules{Forbid: []policy.Forbid{{Name: "forbid[0]", Paths: []string{"my docs", long + " notes"}, Reason: "It is frozen."}}},
		},
		"policies add up": {
			shop + "---\nforbid: [&a {paths: [a]}, {<<: *a, name: b}]\n",
			policy.Rules{Forbid: []policy.Forbid{moment, {Name: "document-2/forbid[0]", Paths: []string{"a"}}, {Name: "document-2/b", Paths: []string{"a"}}}},
		},
	} {
		contracts, err := Load([]byte(tt.file))
		if diff := cmp.Diff(tt.want, contract.Rules(contracts...)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	for _, tt := range []struct{ file, want string }{
		{"", "no policy"},
		{"# nothing\nforbid: []", "no policy"},
		{"kind: Namespace", "no policy"},
		{header + "spec: {}", "no policy"},
		{"- paths: [a]", "line 1: expected a contract"},
		{"Forbid: []", `line 1: Forbid: unknown key "Forbid"; the keys here are forbid, require`},
		{"forbid:\n- paths: [a]\n  path: [b]", `line 3: forbid[0].path: unknown key`},
		{"forbid:\n- <<: {pathz: [a]}", `line 2: forbid[0].pathz: unknown key`},
		{bare + "forbid: []", `line 7: the key "forbid" is already at line 1`},
		{"require:\n- reviewer: a\n  on_paths: [a]\n  onPaths: [b]", `line 4: the key "onPaths" is already at line 3`},
		{"forbid:\n- paths: a", "line 2: forbid[0].paths: must be a list"},
		{"forbid:\n- paths: [1.10]", "line 2: forbid[0].paths[0]: must be text"},
		{"forbid:\n- paths:\n  - **/a", "quote values"},
		{"forbid:\n- reason: why", "line 2: forbid[0]: Required"},
		{"forbid:\n- paths: []", "line 2: forbid[0].paths: Required"},
		{"forbid:\n- paths:\n  - a\n  - ../b", "line 4: forbid[0].paths[1]: Invalid"},
		{"forbid:\n- paths:\n  - old\n    older", "line 3: forbid[0].paths[0]: must be one pattern, but goes on in the next line"},
		{"forbid:\r\n- paths:\r\n  - my docs\r\n    older\r\n", "start that line with a dash"},
		{"forbid:\n- dependencies:\n  - dayjs\n    luxon", "lacks its dash"},
		{"forbid:\n- paths: [“old”]", "U+201C"},
		{shop + "  skip: [{name: a, paths: [docs/＊]}]", "line 8: spec.skip[0].paths[0]: Invalid"},
		{"forbid:\n- dependencies: [moment@2]", `write "moment"`},
		{shop + "    require: [{reviewer: a, on_paths: [a]}]", "line 8: spec.policy.require[0].on_paths: unknown key"},
		{shop + "  polcy: {}", "line 8: spec.polcy: unknown key"},
		{shop + "  checks: [{name: a, definedBy: ['[']}]", "line 8: spec.checks[0].definedBy[0]: Invalid"},
		{header + "forbid: []", "line 4: forbid: unknown key"},
		{bare + "---\nkind: Policy\nforbid: []", `line 8: kind: unknown key`},
		{bare + "---\nkind: Namespace\n" + shop, `the key "kind" is already`},
		{bare + "---\n" + strings.Replace(shop, "Backpressure", "BackPressure", 1), "line 9: unknown kind"},
		{strings.Replace(shop, "kind", "Kind", 1), "kind is missing"},
		{strings.Replace(shop, "v1alpha1", "v2", 1), "apiVersion is"},
		{strings.Repeat("#", MaxSize+1), "larger than 4 MiB"},
	} {
		if _, err := Load([]byte(tt.file)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("Load(%.200q) = %v, want an error with %q", tt.file, err, tt.want)
		}
	}
}
