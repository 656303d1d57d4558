package webhooks

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/selection"
)

// validateContract cannot see a contract that is being admitted at the same
// moment. If both list one repository, contract.Resolve refuses its lanes.
func (a admitter) validateContract(ctx context.Context, req admission.Request) admission.Response {
	old, c, err := decode[v1alpha1.BackpressureContract](req)
	if err != nil || old != nil && equality.Semantic.DeepEqual(old.Spec, c.Spec) {
		return respond(err, nil)
	}
	others, err := contract.List(ctx, a.reader, req.Namespace, a.OperatorNamespace)
	if err != nil {
		return respond(fmt.Errorf("the contract could not be judged, so try again: %w", err), nil)
	}
	response := respond(nil, contract.Warnings(c))
	if errs := contract.Validate(c, others, selection.ValidateExpression); len(errs) > 0 {
		// In this form clients show the errors as they do the schema's, field by field.
		invalid := apierrors.NewInvalid(schema.GroupKind{Group: req.Kind.Group, Kind: req.Kind.Kind}, c.Name, errs)
		response.Allowed, response.Result = false, &invalid.ErrStatus
	}
	return response
}
