package webhooks

import (
	"context"
	"fmt"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// admitAuditQuery stands in the service proxy, which tells the gateway nothing of
// the caller. For one who may read lanes, it puts a ticket into the request's path.
func (a admitter) admitAuditQuery(ctx context.Context, req admission.Request) admission.Response {
	ticket, err := a.ticket(ctx, req)
	if err != nil {
		return respond(err, nil)
	}
	return admission.Patched("", jsonpatch.NewOperation("replace", "/path", ticket))
}

func (a admitter) ticket(ctx context.Context, req admission.Request) (string, error) {
	_, options, err := decode[corev1.ServiceProxyOptions](req)
	if err != nil {
		return "", err
	}
	query, err := protocol.ParseAuditQuery(options.Path)
	if err != nil {
		return "", err
	}
	need, where := authorizationv1.ResourceAttributes{Resource: "agentlanes", Verb: "get", Name: query.Lane}, "all namespaces"
	if query.Commit != "" {
		need.Verb = "list"
	}
	// A Role in a namespace says nothing about an earlier one of its name.
	if query.Tenant == protocol.TenantCurrent {
		need.Namespace, where = query.Namespace, "namespace "+query.Namespace
	}
	switch allowed, err := a.allowed(ctx, req.UserInfo, need); {
	case err != nil:
		return "", err
	case !allowed:
		return "", fmt.Errorf("%s may not %s agentlanes in %s, which it takes to read these audit records: ask for the role lanekeeper-viewer",
			req.UserInfo.Username, need.Verb, where)
	}
	keys, err := certs.ReadKeys(ctx, a.reader, a.OperatorNamespace)
	if err != nil {
		return "", err
	}
	return audit.Ticket(query, keys.Master, time.Now()), nil
}
