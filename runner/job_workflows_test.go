package runner

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAskingAboutWorkflows(t *testing.T) {
	scopes := map[string]string{"Bearer narrow": "read:org, repo", "Bearer wide": "repo, workflow", "Bearer fine-grained": ""}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		granted, known := scopes[r.Header.Get("Authorization")]
		if w.Header().Set("X-OAuth-Scopes", granted); !known {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") }))
	defer gateway.Close()
	web := server.URL + "/acme/shop.git"
	for _, tt := range []struct {
		url, token     string
		task           *protocol.WorkflowsTask
		lacks, blocked bool
	}{
		{web, "narrow", &protocol.WorkflowsTask{}, true, false},
		{web, "narrow", &protocol.WorkflowsTask{InScope: true}, true, true},
		{web, "narrow", nil, false, false},
		{web, "wide", &protocol.WorkflowsTask{InScope: true}, false, false},
		{web, "fine-grained", &protocol.WorkflowsTask{InScope: true}, false, false},
		{web, "expired", &protocol.WorkflowsTask{InScope: true}, false, false},
		{"git@127.0.0.1:acme/shop.git", "narrow", &protocol.WorkflowsTask{InScope: true}, false, false},
	} {
		ofGit, j := t.TempDir(), &job{store: &gatewayclient.Client{BaseURL: gateway.URL}}
		expect.NoError(t, os.WriteFile(filepath.Join(ofGit, "password"), []byte(tt.token), 0o600))
		j.Prepare = &protocol.PrepareTask{Repository: protocol.RepositoryAccess{
			URL: tt.url, Secret: "git", Forge: &protocol.ForgeAccess{Type: "GitHub", URL: server.URL, Secret: "not-gits", Workflows: tt.task}}}
		lacks, err := j.askAboutWorkflows(t.Context(), secret(ofGit))
		if blocked := err != nil && problemOf(err).Obstacle == "WorkflowsPermissionMissing"; lacks != tt.lacks || blocked != tt.blocked || blocked != (err != nil) {
			t.Errorf("%+v: got %t, %v", tt, lacks, err)
		}
	}
}

func TestARefusedWorkflowIsNamed(t *testing.T) {
	for says, want := range map[string]string{
		"refusing to allow a GitHub App to create or update workflow `.github/workflows/a.yml` without `workflows` permission":      "WorkflowsPermissionMissing",
		"refusing to allow a Personal Access Token to create or update workflow `.github/workflows/a.yml` without `workflow` scope": "WorkflowsPermissionMissing",
		"protected branch hook declined": "PushRejected",
	} {
		err := fmt.Errorf("%w: ! [remote rejected] c0ffee -> lanekeeper/demo/workflow (%s)", git.ErrRejected, says)
		expect.Equal(t, says, problemOf(hostProblem("pushing", err)).Obstacle, want)
	}
}
