package gateway

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract/stored"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// How the API server describes the holder of a token that is bound to a pod.
const (
	serviceAccountPrefix = "system:serviceaccount:"
	extraPodName         = "authentication.kubernetes.io/pod-name"
	extraPodUID          = "authentication.kubernetes.io/pod-uid"
)

var (
	errNoCredential = &refusal{http.StatusUnauthorized, "send a pod's bearer token, or use the kubectl lane of the release that the cluster runs"}
	errBadToken     = &refusal{http.StatusUnauthorized, "the token is not a valid, pod-bound token for the audience " + protocol.Audience}
)

// tokenLifetime is how long the review of a token is remembered, as the API server itself
// remembers it. It says only which pod calls: whether that pod may is read from the lane.
const tokenLifetime = 10 * time.Second

func (m *service) identify(r *http.Request) (pod, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return pod{}, errNoCredential
	}
	return m.pods.get(r.Context(), token, tokenLifetime, func(ctx context.Context) (pod, error) { return m.review(ctx, token) })
}

func (m *service) review(ctx context.Context, token string) (pod, error) {
	review := &authenticationv1.TokenReview{
		Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: []string{protocol.Audience}},
	}
	if err := m.Cluster.Create(ctx, review); err != nil {
		return pod{}, fmt.Errorf("%w: reviewing a token: %w", errCluster, err)
	}
	if p, ok := reviewedPod(review.Status); ok {
		return p, nil
	}
	return pod{}, errBadToken
}

// reviewedPod checks the audience itself, because an authenticator that knows
// nothing of audiences accepts a token and leaves them out of its answer.
func reviewedPod(status authenticationv1.TokenReviewStatus) (pod, bool) {
	account, isAccount := strings.CutPrefix(status.User.Username, serviceAccountPrefix)
	namespace, _, _ := strings.Cut(account, ":")
	names, uids := status.User.Extra[extraPodName], status.User.Extra[extraPodUID]
	if !status.Authenticated || !slices.Contains(status.Audiences, protocol.Audience) ||
		!isAccount || len(names) != 1 || len(uids) != 1 {
		return pod{}, false
	}
	return pod{namespace: namespace, name: names[0], uid: types.UID(uids[0])}, true
}

// lane returns nil for a lane that does not exist.
func (m *service) lane(ctx context.Context, id protocol.Lane) (*v1alpha1.AgentLane, error) {
	lane := &v1alpha1.AgentLane{}
	err := m.Cluster.Get(ctx, client.ObjectKey{Namespace: id.Namespace, Name: id.Name}, lane)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%w: reading the lane: %w", errCluster, err)
	}
	return lane, nil
}

// caller returns who asks, and the lane in the request's path.
func (m *service) caller(r *http.Request) (who pod, lane *v1alpha1.AgentLane, err error) {
	if who, err = m.identify(r); err == nil {
		lane, err = m.lane(r.Context(), laneIn(r))
	}
	return who, lane, err
}

func (m *service) namespaceUID(ctx context.Context, name string) (types.UID, error) {
	var namespace corev1.Namespace
	if err := m.Cluster.Get(ctx, client.ObjectKey{Name: name}, &namespace); err != nil {
		return "", fmt.Errorf("%w: reading the namespace: %w", errCluster, err)
	}
	return namespace.UID, nil
}

// contracts returns those of a namespace and of home, which may be the same.
func (m *service) contracts(ctx context.Context, namespace, home string) ([]v1alpha1.BackpressureContract, error) {
	contracts, err := stored.List(ctx, m.Cluster, namespace, home)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCluster, err)
	}
	return contracts, nil
}
