package integration

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// envtest has no gateway, so a query that is let in ends where the proxy finds no endpoints.
func TestAuditQueriesTakeTheRightToReadLanes(t *testing.T) {
	c, w := sharedCluster(t), newWorkspace(t)
	viewer, stranger := w.viewer.name, "stranger"
	lane := protocol.AuditQuery{Namespace: w.name, Tenant: protocol.TenantCurrent, Lane: "gone"}.Path()
	commit := protocol.AuditQuery{Namespace: w.name, Tenant: protocol.TenantCurrent, Commit: strings.Repeat("a", 40)}.Path()
	former, admitted := strings.Replace(lane, "/current/", "/all/", 1), `services "lanekeeper-gateway" not found`
	for _, tt := range []struct{ user, path, want string }{
		{viewer, lane, admitted},
		{viewer, commit, admitted},
		{"", former, admitted},
		{stranger, protocol.KeysPath, admitted},
		{stranger, lane, "may not get agentlanes in namespace"},
		{stranger, commit, "may not list agentlanes in namespace"},
		{viewer, former, "may not get agentlanes in all namespaces"},
		{viewer, strings.Replace(lane, w.name, "default", 1), "may not get agentlanes in namespace default"},
		{viewer, lane + "/no-record", "does not name audit records"},
	} {
		out, err := c.kubectl("", "get", "--as="+tt.user, "--raw=/api/v1/namespaces/"+operatorNamespace+"/services/https:lanekeeper-gateway:https/proxy"+tt.path)
		if err == nil || !strings.Contains(out+err.Error(), tt.want) {
			t.Errorf("%q getting %s: got %q, %v, want %q", tt.user, tt.path, out, err, tt.want)
		}
	}
}
