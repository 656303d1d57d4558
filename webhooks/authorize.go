package webhooks

import (
	"context"
	"errors"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

// authorize asks the API server whether the request's user holds each permission.
func (a admitter) authorize(ctx context.Context, req admission.Request, needs []decisions.Permission) error {
	var errs []error
	for _, need := range needs {
		allowed, err := a.allowed(ctx, req.UserInfo, authorizationv1.ResourceAttributes{
			Namespace: req.Namespace, Verb: need.Verb, Resource: need.Resource, Name: need.Name,
		})
		if err != nil {
			return need.Refuse(err.Error())
		}
		if !allowed {
			errs = append(errs, need.Refuse(fmt.Sprintf("%s lacks the verb %s on %s.%s named %s: an administrator of workspace %s can grant it with a Role",
				req.UserInfo.Username, need.Verb, need.Resource, v1alpha1.GroupVersion.Group, need.Name, req.Namespace)))
		}
	}
	return errors.Join(errs...)
}

// allowed asks the API server about an action in Lanekeeper's API group.
func (a admitter) allowed(ctx context.Context, user authenticationv1.UserInfo, action authorizationv1.ResourceAttributes) (bool, error) {
	extra := map[string]authorizationv1.ExtraValue{}
	for key, values := range user.Extra {
		extra[key] = authorizationv1.ExtraValue(values)
	}
	action.Group, action.Version = v1alpha1.GroupVersion.Group, v1alpha1.GroupVersion.Version
	review := authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, Groups: user.Groups, UID: user.UID, Extra: extra, ResourceAttributes: &action,
	}}
	if err := a.writer.Create(ctx, &review); err != nil {
		return false, fmt.Errorf("the permissions of %s could not be checked, so try again: %w", user.Username, err)
	}
	return review.Status.Allowed, nil
}

// RBAC alone cannot keep verdicts to the controller: many clusters have roles
// with wildcards, and those cover our kinds too.

func (a admitter) validateLaneStatus(_ context.Context, req admission.Request) admission.Response {
	return respond(a.onlyController(req, "write a lane's status"), nil)
}

func (a admitter) onlyController(req admission.Request, action string) error {
	if req.UserInfo.Username == a.ControllerUser {
		return nil
	}
	return fmt.Errorf("only the controller (%s) may %s: to decide about a lane, annotate it", a.ControllerUser, action)
}
