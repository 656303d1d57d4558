package client

import (
	"context"
	"encoding/json"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
)

// User is the client's name as the API server knows it, and so as a ledger records it. Asking takes no role.
func (c *Client) User(ctx context.Context) (string, error) {
	answer, err := c.API.Post().AbsPath("/apis/authentication.k8s.io/v1/selfsubjectreviews").SetHeader("Content-Type", "application/json").
		Body([]byte(`{"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}`)).DoRaw(ctx)
	if err != nil {
		return "", fmt.Errorf("asking the cluster who you are: %w", err)
	}
	var review authenticationv1.SelfSubjectReview
	err = json.Unmarshal(answer, &review)
	return review.Status.UserInfo.Username, err
}
