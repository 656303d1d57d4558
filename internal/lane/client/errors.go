package client

import (
	"context"
	"errors"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
)

// ErrNotInstalled means that the cluster does not serve Lanekeeper's API.
var ErrNotInstalled = errors.New("this cluster has no AgentLanes: choose another --context, or install Lanekeeper")

// NoRoleError is a request that the user's roles do not allow.
type NoRoleError struct {
	error
	// Everywhere is set if it was for all namespaces.
	Everywhere bool
}

func (e NoRoleError) Unwrap() error { return e.error }

// typed gives the errors that callers tell apart a type.
func (c *Client) typed(err error) error {
	switch {
	case apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err): // a bare 404, not the Status of a missing object
		return ErrNotInstalled
	case apierrors.IsForbidden(err):
		return NoRoleError{err, c.Namespace == ""}
	}
	return err
}

// typedWrite is typed for a request that passes admission, where a quota or another webhook answers Forbidden too.
func (c *Client) typedWrite(ctx context.Context, err error, verb, resource, name string) error {
	if !apierrors.IsForbidden(err) {
		return c.typed(err)
	}
	review := authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
		Namespace: c.Namespace, Verb: verb, Group: v1alpha1.GroupVersion.Group, Resource: resource, Name: name,
	}}}
	if refusal.Of(err) != nil || c.review(ctx, "authorization.k8s.io/v1/selfsubjectaccessreviews", &review) == nil && review.Status.Allowed {
		return err
	}
	return c.typed(err)
}
