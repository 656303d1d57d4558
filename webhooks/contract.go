package webhooks

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/contract/stored"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// validateContract cannot see a contract that is being admitted at the same
// moment. If both list one repository, contract.Resolve refuses its lanes.
func (a admitter) validateContract(ctx context.Context, req admission.Request) admission.Response {
	old, c, err := decode[v1alpha1.BackpressureContract](req)
	if err != nil || old != nil && equality.Semantic.DeepEqual(old.Spec, c.Spec) {
		return respond(err, nil)
	}
	others, pins, err := a.inForce(ctx, a.reader, req.Namespace)
	if err != nil {
		return respond(fmt.Errorf("the contract could not be judged, so try again: %w", err), nil)
	}
	response := respond(nil, contract.Warnings(c))
	errs := contract.Validate(c, others, selection.ValidateExpression)
	if err := pins.Admit(old, c, time.Now()); err != nil {
		errs = append(errs, field.Forbidden(field.NewPath("spec", "policySignature"), text.Line(err.Error(), 1024)))
	}
	if len(errs) > 0 {
		// In this form clients show the errors as they do the schema's, field by field.
		invalid := apierrors.NewInvalid(schema.GroupKind{Group: req.Kind.Group, Kind: req.Kind.Kind}, c.Name, errs)
		response.Allowed, response.Result = false, &invalid.ErrStatus
	} else if !ptr.Deref(req.DryRun, false) {
		a.cache.await(req.Namespace, c)
	}
	return response
}

// inForce reads the contracts that may apply in a workspace, and what is pinned for them.
func (a admitter) inForce(ctx context.Context, from client.Reader, workspace string) ([]v1alpha1.BackpressureContract, signature.Pins, error) {
	contracts, errContracts := stored.List(ctx, from, workspace, a.OperatorNamespace)
	pins, errPins := signature.Read(ctx, from, workspace, a.OperatorNamespace)
	return contracts, pins, errors.Join(errContracts, errPins)
}
