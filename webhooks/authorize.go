package webhooks

import (
	"context"
	"errors"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
)

// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

// authorize asks the API server whether the request's user holds each permission.
func (a admitter) authorize(ctx context.Context, req admission.Request, needs []ledger.Permission) error {
	user := req.UserInfo
	extra := map[string]authorizationv1.ExtraValue{}
	for key, values := range user.Extra {
		extra[key] = authorizationv1.ExtraValue(values)
	}
	var errs []error
	for _, need := range needs {
		review := authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: user.Username, Groups: user.Groups, UID: user.UID, Extra: extra,
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: req.Namespace,
				Verb:      need.Verb,
				Group:     v1alpha1.GroupVersion.Group,
				Version:   v1alpha1.GroupVersion.Version,
				Resource:  need.Resource,
				Name:      need.Name,
			},
		}}
		if err := a.writer.Create(ctx, &review); err != nil {
			return fmt.Errorf("%s: the permissions of %s could not be checked, so try again: %w", need.For, user.Username, err)
		}
		if !review.Status.Allowed {
			errs = append(errs, fmt.Errorf("%s: %s lacks the verb %s on %s.%s named %s: an administrator of workspace %s can grant it with a Role",
				need.For, user.Username, need.Verb, need.Resource, v1alpha1.GroupVersion.Group, need.Name, req.Namespace))
		}
	}
	return errors.Join(errs...)
}
