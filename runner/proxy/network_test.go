package proxy

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/reason"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestConnectNeedsTheSettings(t *testing.T) {
	lane := protocol.Lane{Namespace: "demo", Name: "fix"}
	connect := func(status int, body string) (*Network, error) {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			expect.Equal(t, "the request", r.Method+" "+r.URL.Path, "GET "+lane.NetworkPath())
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}))
		defer server.Close()
		return Connect(t.Context(), protocol.Task{Lane: lane}, &gatewayclient.Client{BaseURL: server.URL, Lane: lane}, nil)
	}

	n, err := connect(http.StatusOK, `{"ca":"PEM","tunnelGit":true}`)
	expect.NoError(t, err)
	expect.Equal(t, "the settings", n.settings, protocol.Network{CA: "PEM", TunnelGit: true})

	_, err = connect(http.StatusFailedDependency, "correct the Secret\n")
	problem, _ := errors.AsType[*protocol.Problem](err)
	expect.Equal(t, "the problem", problem, &protocol.Problem{Obstacle: reason.NetworkSettingsInvalid, Message: "correct the Secret"})

	for _, status := range []int{http.StatusOK, http.StatusForbidden} {
		if _, err := connect(status, "no JSON"); err == nil || errors.As(err, &problem) {
			t.Errorf("HTTP %d without settings: got %v, want an error that is worth another try", status, err)
		}
	}
}
