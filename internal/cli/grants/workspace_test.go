package grants

import (
	"strings"
	"testing"
)

// What a manifest grants is tested against an API server, in test/install.
func TestManifestRefuses(t *testing.T) {
	owner := []string{"user:olga"}
	for _, tc := range []struct {
		workspace Workspace
		want      string
	}{
		{Workspace{Name: "Shop", Owners: owner}, "cannot name a namespace"},
		{Workspace{Name: "lanekeeper-system", Owners: owner}, "would read the Secrets"},
		{Workspace{Name: "kube-system", Owners: owner}, "would read the Secrets"},
		{Workspace{Name: "shop"}, "--owner"},
		{Workspace{Name: "shop", Owners: []string{"olga"}}, `"olga" names nobody`},
		{Workspace{Name: "shop", Owners: owner, Authors: []string{"group:"}}, "names nobody"},
		{Workspace{Name: "shop", Owners: owner, Viewers: []string{"serviceaccount:ci/runner"}}, "names nobody"},
		{Workspace{Name: "shop", Owners: owner, Reviewers: []string{"group:security"}}, "ROLE=WHO"},
		{Workspace{Name: "shop", Owners: owner, Reviewers: []string{"group:cn=security"}}, "ROLE=WHO"},
		{Workspace{Name: "shop", Owners: owner, Reviewers: []string{"=user:sam"}}, "ROLE=WHO"},
		{Workspace{Name: "shop", Owners: owner, Reviewers: []string{"security=sam"}}, "names nobody"},
	} {
		if manifest, err := tc.workspace.Manifest(); manifest != nil || err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%+v: got %v, want no manifest and %q", tc.workspace, err, tc.want)
		}
	}
}
