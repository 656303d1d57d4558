package client

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	runtimeclient "sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Create stores a lane, or with dryRun only has admission judge it. Admission's
// warnings come back with a refusal too.
func (c *Client) Create(ctx context.Context, lane *v1alpha1.AgentLane, dryRun bool) (created *v1alpha1.AgentLane, warnings []string, err error) {
	created, warnings, err = write(ctx, c.API.Post().Namespace(c.Namespace).Resource("agentlanes").Body(lane), dryRun)
	return created, warnings, c.typedWrite(ctx, err, "create", "agentlanes", "")
}

// patch stores what an edit has changed in a lane, if that is still at the same version. A dry run takes any version.
func (c *Client) patch(ctx context.Context, lane, edited *v1alpha1.AgentLane, dryRun bool) (*v1alpha1.AgentLane, []string, error) {
	patch := runtimeclient.MergeFromWithOptions(lane, runtimeclient.MergeFromWithOptimisticLock{})
	if dryRun {
		patch = runtimeclient.MergeFrom(lane)
	}
	body, err := patch.Data(edited)
	if err != nil {
		return nil, nil, err
	}
	stored, warnings, err := write(ctx, c.API.Patch(patch.Type()).Namespace(lane.Namespace).Resource("agentlanes").Name(lane.Name).Body(body), dryRun)
	return stored, warnings, c.In(lane.Namespace).typedWrite(ctx, err, "patch", "agentlanes", lane.Name)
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
		return nil, warnings, err
	}
	return lane, warnings, nil
}

// Attest leaves it to admission to name the Evidence, and to judge whether the lane wants it.
func (c *Client) Attest(ctx context.Context, lane *v1alpha1.AgentLane, claim v1alpha1.EvidenceSpec) (*v1alpha1.Evidence, error) {
	claim.Lane = v1alpha1.LaneReference{Name: lane.Name, UID: lane.UID}
	sent, stored := &v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{GenerateName: "attestation-"}, Spec: claim}, &v1alpha1.Evidence{}
	err := c.API.Post().Namespace(c.Namespace).Resource("evidence").Body(sent).Do(ctx).Into(stored)
	if apierrors.IsAlreadyExists(err) {
		return nil, fmt.Errorf("check %s already has its answer, and the first one stands: %w", claim.Check, err)
	}
	return stored, c.typedWrite(ctx, err, "create", "evidence", "")
}

// PatchContract sends a merge patch.
func (c *Client) PatchContract(ctx context.Context, name string, patch []byte) error {
	err := c.API.Patch(types.MergePatchType).Namespace(c.Namespace).Resource("backpressurecontracts").Name(name).Body(patch).Do(ctx).Error()
	return c.typedWrite(ctx, err, "patch", "backpressurecontracts", name)
}

// IsIssueURL reports whether s is a whole web address without credentials, which a lane would show to its readers.
func IsIssueURL(s string) bool {
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" && u.User == nil
}

var nameWord = regexp.MustCompile(`[a-z0-9]+`)

// NamePrefix takes whole words from the first line, so that a lane and its branch are known by sight.
func NamePrefix(brief string) string {
	const limit = 32
	subject, _, _ := strings.Cut(strings.ToLower(brief), "\n")
	var prefix strings.Builder
	for _, word := range nameWord.FindAllString(subject, 4) {
		if prefix.Len()+len(word) >= limit {
			break
		}
		prefix.WriteString(word + "-")
	}
	return cmp.Or(prefix.String(), "lane-")
}
