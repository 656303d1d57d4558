package webhooks

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get

// admitRead stands in the service proxy, which tells the gateway nothing of the
// caller. For one who may read what is asked, it puts a ticket into the request's path.
func (a admitter) admitRead(ctx context.Context, req admission.Request) admission.Response {
	_, options, err := decode[corev1.ServiceProxyOptions](req)
	if err != nil {
		return respond(err, nil)
	}
	query, err := protocol.ParseQuery(options.Path)
	if err != nil {
		return respond(err, nil)
	}
	need := needOf(query)
	t := ticket.Ticket{Method: http.MethodGet, Path: query.Path(), Expiry: time.Now().Add(ticket.ReaderLife)}
	if need.pinNamespace {
		// Before the review: if the gateway finds the same UID, the review was about that namespace.
		var namespace corev1.Namespace
		if err := a.reader.Get(ctx, client.ObjectKey{Name: need.Namespace}, &namespace); client.IgnoreNotFound(err) != nil {
			return unavailable(fmt.Errorf("reading the namespace: %w", err))
		}
		t.NamespaceUID = string(namespace.UID)
	}
	switch allowed, err := a.allowed(ctx, req.UserInfo, need.ResourceAttributes); {
	case err != nil:
		return unavailable(err)
	case !allowed:
		return respond(need.lackedBy(req.UserInfo.Username), nil)
	}
	secret, err := a.shared.Get(ctx, a.reader, a.OperatorNamespace)
	if err != nil {
		return unavailable(err)
	}
	return admission.Patched("", jsonpatch.NewOperation("replace", "/path", t.Sign(secret)))
}

// unavailable refuses with a status after which a reader tries again, so that `logs -f` goes on.
func unavailable(err error) admission.Response {
	response := admission.Errored(http.StatusServiceUnavailable, err)
	response.Result.Details = refusal.Details(err)
	return response
}

// readNeed is the one permission that a query takes.
type readNeed struct {
	authorizationv1.ResourceAttributes
	// what is read, for a refusal.
	what string
	// pinNamespace is set if the query names a namespace by its name alone, which a later one may have too.
	pinNamespace bool
}

// needOf asks for get wherever an answer holds source or logs. A wall display lists and watches lanes, and must see neither.
func needOf(query protocol.Query) readNeed {
	need := readNeed{ResourceAttributes: authorizationv1.ResourceAttributes{Resource: "agentlanes", Verb: "get"}}
	switch q := query.(type) {
	case protocol.ArtifactQuery:
		need.what, need.Namespace, need.Name = "a lane's logs and changes", q.Lane.Namespace, q.Lane.Name
	case protocol.MemoryListing:
		need.what, need.Resource, need.Name = "the workspace's memory", "backpressurecontracts", q.Contract
		need.Namespace, need.pinNamespace = q.Namespace, true
		if q.Contract == "" {
			need.Verb = "list"
		}
	case protocol.AuditQuery:
		need.what, need.Name = "these audit records", q.Lane
		if q.Commit != "" {
			need.Verb = "list" // the answer only names the records
		}
		// A Role in a namespace says nothing about an earlier one of its name.
		if q.Tenant == protocol.TenantCurrent {
			need.Namespace, need.pinNamespace = q.Namespace, true
		}
	}
	return need
}

func (n readNeed) lackedBy(user string) error {
	where := "all namespaces"
	if n.Namespace != "" {
		where = "namespace " + n.Namespace
	}
	return fmt.Errorf("%s may not %s %s in %s, which it takes to read %s: ask for the role lanekeeper-viewer", user, n.Verb, n.Resource, where, n.what)
}
