// Package client is how a person or a pipeline works with the lanes of one
// namespace, with no rights but their own. It knows nothing of a terminal.
package client

import (
	"context"
	"encoding/json"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Client reaches one workspace.
type Client struct {
	Namespace string
	// API is for Lanekeeper's API group.
	API *rest.RESTClient
}

// Connect makes a client for the namespace that kubectl's flags and the kubeconfig point to.
func Connect(flags genericclioptions.RESTClientGetter) (*Client, error) {
	config, err := flags.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := flags.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return nil, err
	}
	return New(config, namespace)
}

// New makes a client without sending a request.
func New(config *rest.Config, namespace string) (*Client, error) {
	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/apis", &v1alpha1.GroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent = rest.DefaultKubernetesUserAgent()
	config.QPS, config.Burst = 20, 40 // the default of 5 would hold back polling
	api, err := rest.RESTClientFor(config)
	return &Client{Namespace: namespace, API: api}, err
}

// In gives the same user's client for another namespace. With "", Lanes lists those of all.
func (c *Client) In(namespace string) *Client { return &Client{Namespace: namespace, API: c.API} }

// Lane reads one lane. If there is none, the error satisfies apierrors.IsNotFound.
func (c *Client) Lane(ctx context.Context, name string) (*v1alpha1.AgentLane, error) {
	lane := &v1alpha1.AgentLane{}
	if err := c.API.Get().Namespace(c.Namespace).Resource("agentlanes").Name(name).Do(ctx).Into(lane); err != nil {
		return nil, c.typed(err)
	}
	return lane, nil
}

// Lanes lists the lanes that match a label selector, which may be empty, by namespace and name.
func (c *Client) Lanes(ctx context.Context, selector string) ([]v1alpha1.AgentLane, error) {
	var lanes []v1alpha1.AgentLane
	for next := ""; ; {
		var page v1alpha1.AgentLaneList
		err := c.API.Get().Namespace(c.Namespace).Resource("agentlanes").
			Param("labelSelector", selector).Param("limit", "500").Param("continue", next).Do(ctx).Into(&page)
		if err != nil {
			return nil, c.typed(err)
		}
		if lanes, next = append(lanes, page.Items...), page.Continue; next == "" {
			return lanes, nil
		}
	}
}

// Evidence selects by UID, so that of an earlier lane of the same name is left out.
func (c *Client) Evidence(ctx context.Context, lane *v1alpha1.AgentLane) ([]v1alpha1.Evidence, error) {
	var list v1alpha1.EvidenceList
	selector := fields.OneTermEqualSelector(v1alpha1.FieldEvidenceLaneUID, string(lane.UID))
	err := c.API.Get().Namespace(lane.Namespace).Resource("evidence").Param("fieldSelector", selector.String()).Do(ctx).Into(&list)
	return list.Items, c.In(lane.Namespace).typed(err)
}

// Contracts lists the workspace's own contracts.
func (c *Client) Contracts(ctx context.Context) ([]v1alpha1.BackpressureContract, error) {
	var list v1alpha1.BackpressureContractList
	err := c.API.Get().Namespace(c.Namespace).Resource("backpressurecontracts").Do(ctx).Into(&list)
	return list.Items, c.typed(err)
}

// Contract reads one of them, which takes no right to list.
func (c *Client) Contract(ctx context.Context, name string) (contract v1alpha1.BackpressureContract, err error) {
	err = c.API.Get().Namespace(c.Namespace).Resource("backpressurecontracts").Name(name).Do(ctx).Into(&contract)
	return contract, c.typed(err)
}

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
