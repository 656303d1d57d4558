package client

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Create stores a lane, or with dryRun only has admission judge it. Admission's
// warnings come back with a refusal too.
func (c *Client) Create(ctx context.Context, lane *v1alpha1.AgentLane, dryRun bool) (created *v1alpha1.AgentLane, warnings []string, err error) {
	return write(ctx, c.API.Post().Namespace(c.Namespace).Resource("agentlanes").Body(lane), dryRun)
}

// write is strict, because an older CRD would drop a field such as spec.probe, and start a real agent.
func write(ctx context.Context, request *rest.Request, dryRun bool) (lane *v1alpha1.AgentLane, warnings []string, err error) {
	request = request.Param("fieldValidation", metav1.FieldValidationStrict).WarningHandlerWithContext(rest.NoWarnings{})
	if dryRun {
		request = request.Param("dryRun", metav1.DryRunAll)
	}
	result := request.Do(ctx)
	for _, w := range result.Warnings() {
		warnings = append(warnings, w.Text)
	}
	lane = &v1alpha1.AgentLane{}
	if err := result.Into(lane); err != nil {
		return nil, warnings, installed(err)
	}
	return lane, warnings, nil
}

// Refusal tells whether an error is a verdict on a write, by Lanekeeper's admission
// or by the schema, and gives its reasons. Any other error means that nothing was judged.
func Refusal(err error) (reasons string, refused bool) {
	if err == nil {
		return "", false
	}
	// A denial has no reason of its own, so this goes by the API server's wording.
	if _, reasons, ok := strings.Cut(err.Error(), `.lanekeeper.dev" denied the request: `); ok && strings.HasPrefix(err.Error(), "admission webhook") {
		return reasons, true
	}
	if apierrors.IsInvalid(err) {
		return err.Error(), true
	}
	return "", false
}
