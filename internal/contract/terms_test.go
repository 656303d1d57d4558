package contract

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

func termsOf(applied ...*v1alpha1.BackpressureContract) Terms {
	return Terms{Contract: applied[0], Applied: applied}
}

func TestPoliciesAddUp(t *testing.T) {
	terms := termsOf(written(t, "demo/shop", `
policy:
  forbid: [{name: frozen, paths: [old], reason: Frozen.}, {dependencies: [moment]}]
  require: [{testCoverageDelta: ">= 0"}, {reviewer: security, onPaths: [auth]}]
checks: [{name: lint}, {name: test, definedBy: [Makefile]}]
`), written(t, "lanekeeper-system/all", `policy: {require: [{reviewer: security}, {reviewer: legal}]}`))

	want := policy.Rules{
		Forbid: []policy.Forbid{
			{Name: "shop/frozen", Paths: []string{"old"}, Reason: "Frozen."},
			{Name: "shop/forbid[1]", Dependencies: []string{"moment"}},
		},
		Require: []policy.Require{
			{Name: "shop/require[1]", Reviewer: "security", OnPaths: []string{"auth"}},
			{Name: "shop/checks[test].definedBy", Reviewer: "maintainer", OnPaths: []string{"Makefile"}},
			{Name: "all/require[0]", Reviewer: "security"},
			{Name: "all/require[1]", Reviewer: "legal"},
		},
	}
	if diff := cmp.Diff(want, terms.Rules()); diff != "" {
		t.Errorf("rules (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{"legal", "maintainer", "security"}, terms.Roles()); diff != "" {
		t.Errorf("roles (-want +got):\n%s", diff)
	}
}

func TestRulesOfABarePolicyFile(t *testing.T) {
	if got := Rules(written(t, "", `policy: {forbid: [{paths: [old]}]}`)).Forbid[0].Name; got != "forbid[0]" {
		t.Errorf("the rule is named %q", got)
	}
}

func TestBudget(t *testing.T) {
	type budget struct {
		Attempts         int32
		Retries          int
		Timeout, Command time.Duration
	}
	for spec, want := range map[string]budget{
		`{}`: {3, 3, time.Hour, 15 * time.Minute},
		`budget: {attempts: 5, retries: 0, timeout: 2h}`: {5, 0, 2 * time.Hour, 15 * time.Minute},
		`budget: {timeout: 5m}`:                          {3, 3, 5 * time.Minute, 5 * time.Minute},
	} {
		terms := termsOf(written(t, "demo/shop", spec))
		if diff := cmp.Diff(want, budget{terms.Attempts(), terms.Retries(), terms.Timeout(), terms.CommandTimeout()}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", spec, diff)
		}
	}
}

func TestOnlyTheRepositorysContractGrantsAnything(t *testing.T) {
	terms := termsOf(
		written(t, "demo/shop", `{reviewers: [{name: security, allowSelfSignOff: true}], checks: [{name: lint, bypassable: true}]}`),
		written(t, "demo/all", `{reviewers: [{name: legal, allowSelfSignOff: true}], checks: [{name: test, bypassable: true}]}`),
	)
	for role, want := range map[string]bool{"security": true, "legal": false} {
		if diff := cmp.Diff(v1alpha1.Reviewer{Name: role, AllowSelfSignOff: want}, terms.Reviewer(role)); diff != "" {
			t.Errorf("role %s (-want +got):\n%s", role, diff)
		}
	}
	for name, want := range map[string]bool{"lint": true, "test": false} {
		if check, found := terms.Check(name); found != want || check.Bypassable != want {
			t.Errorf("Check(%q) = %+v, %v", name, check, found)
		}
	}
}

func TestDigestFollowsTheSpecs(t *testing.T) {
	shop, all := written(t, "demo/shop", soundSpec), written(t, "demo/all")
	touched := shop.DeepCopy()
	touched.ResourceVersion, touched.Status.ObservedGeneration = "2", 2
	for name, tc := range map[string]struct {
		terms Terms
		same  bool
	}{
		"metadata and status": {termsOf(touched, all), true},
		"the contract":        {termsOf(written(t, "demo/shop", soundSpec, "image: other"), all), false},
		"a policy":            {termsOf(shop, written(t, "demo/all", `policy: {forbid: [{paths: [old]}]}`)), false},
	} {
		if same := tc.terms.Digest() == termsOf(shop, all).Digest(); same != tc.same {
			t.Errorf("after a change of %s, same = %v", name, same)
		}
	}
}
