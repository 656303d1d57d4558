package client

import (
	"context"
	"encoding/json"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
)

// User is the client's name as the API server knows it, and so as a ledger records it. Asking takes no role.
func (c *Client) User(ctx context.Context) (string, error) {
	var review authenticationv1.SelfSubjectReview
	if err := c.review(ctx, "authentication.k8s.io/v1/selfsubjectreviews", &review); err != nil {
		return "", fmt.Errorf("asking the cluster who you are: %w", err)
	}
	return review.Status.UserInfo.Username, nil
}

// review has the API server fill in the status of a review about the user. It takes the kind from the path.
func (c *Client) review(ctx context.Context, path string, review any) error {
	body, err := json.Marshal(review)
	if err == nil {
		body, err = c.API.Post().AbsPath("/apis", path).SetHeader("Content-Type", "application/json").Body(body).DoRaw(ctx)
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(body, review)
}
