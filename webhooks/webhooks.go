// Package webhooks is Lanekeeper's admission control. It gathers what a request
// must be judged against, and leaves the judging to the ledger, contract and
// policy packages. Whatever cannot be gathered refuses the request.
package webhooks

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// +kubebuilder:rbac:groups=lanekeeper.dev,resources=backpressurecontracts,verbs=list;watch

// Options says how the operator is installed.
type Options struct {
	// OperatorNamespace holds the contracts that apply to the whole cluster.
	OperatorNamespace string
	// ControllerUser is the only user who may write a lane's status or create Evidence,
	// External aside, as in "system:serviceaccount:lanekeeper-system:lanekeeper-manager".
	ControllerUser string
	// Metrics may be nil.
	Metrics *metrics.Recorder
}

type admitter struct {
	Options
	// reader asks the API server each time.
	reader client.Reader
	cache  *contractCache
	writer client.Writer
	shared *certs.Shared
}

// Setup serves the paths that config/webhook names. The manager's scheme must
// hold Lanekeeper's kinds and authorization.k8s.io/v1.
func Setup(mgr ctrl.Manager, opts Options) error {
	if opts.OperatorNamespace == "" || opts.ControllerUser == "" {
		return errors.New("the webhooks need the operator's namespace and the controller's user name")
	}
	a := admitter{
		Options: opts, reader: mgr.GetAPIReader(), cache: newContractCache(mgr.GetCache()),
		writer: mgr.GetClient(), shared: &certs.Shared{},
	}
	for path, handler := range map[string]admission.HandlerFunc{
		"/ledger":      a.recordLedger,
		"/authors":     recordAuthor,
		"/attestation": a.completeAttestation,
		"/audit":       a.admitRead,
		"/lanes":       a.validateLane,
		"/lane-status": a.validateLaneStatus,
		"/contracts":   a.validateContract,
		"/evidence":    a.validateEvidence,
	} {
		mgr.GetWebhookServer().Register(path, &admission.Webhook{Handler: handler})
	}
	return nil
}

// decode returns a request's objects. old is nil on creation.
func decode[T any](req admission.Request) (old, object *T, err error) {
	if req.Operation == admissionv1.Update {
		old = new(T)
		if err := json.Unmarshal(req.OldObject.Raw, old); err != nil {
			return nil, nil, fmt.Errorf("reading the stored %s: %w", req.Kind.Kind, err)
		}
	}
	object = new(T)
	if err := json.Unmarshal(req.Object.Raw, object); err != nil {
		return nil, nil, fmt.Errorf("reading the %s: %w", req.Kind.Kind, err)
	}
	return old, object, nil
}

// respond refuses the request if there is a reason to. Reasons quote what users
// wrote and end up in a terminal.
func respond(err error, warnings []string) admission.Response {
	response := admission.Allowed("")
	if err != nil {
		message := text.Printable(err.Error())
		if strings.Contains(message, "\n") {
			message = "\n" + message
		}
		response = admission.Denied(message)
		response.Result.Details = refusal.Details(err)
	}
	for _, warning := range warnings {
		response.Warnings = append(response.Warnings, text.Line(warning, 1024))
	}
	return response
}
