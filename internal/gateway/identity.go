package gateway

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// How the API server describes the holder of a token that is bound to a pod.
const (
	serviceAccountPrefix = "system:serviceaccount:"
	extraPodName         = "authentication.kubernetes.io/pod-name"
	extraPodUID          = "authentication.kubernetes.io/pod-uid"
)

var (
	errNoCredential = &refusal{http.StatusUnauthorized, "send a pod's bearer token, or the lane's key in " + protocol.HeaderKey}
	errBadToken     = &refusal{http.StatusUnauthorized, "the token is not a valid, pod-bound token for the audience " + protocol.Audience}
)

func (h *handler) identify(r *http.Request) (caller, error) {
	// The key comes first: a proxy on the way may have passed on a person's own token.
	if key := r.Header.Get(protocol.HeaderKey); key != "" {
		return caller{key: key}, nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return caller{}, errNoCredential
	}
	review := &authenticationv1.TokenReview{
		Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: []string{protocol.Audience}},
	}
	if err := h.cluster.Create(r.Context(), review); err != nil {
		return caller{}, fmt.Errorf("%w: reviewing a token: %w", errCluster, err)
	}
	p, ok := reviewedPod(review.Status)
	if !ok {
		return caller{}, errBadToken
	}
	return caller{pod: &p}, nil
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
