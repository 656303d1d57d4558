package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// gatewayProxy is how the service proxy, and so RBAC, names the gateway's port.
	gatewayProxy = "https:" + protocol.GatewayService + ":https"
	// gatewayPatience covers a restart of the gateway without leaving a person to wonder.
	gatewayPatience = 5 * time.Second
)

// workspace is the namespace that kubectl's flags and the kubeconfig point to.
type workspace struct {
	namespace string
	api       *rest.RESTClient
}

// openLane connects to the cluster and reads one lane.
func openLane(ctx context.Context, flags *genericclioptions.ConfigFlags, name string) (*workspace, *v1alpha1.AgentLane, error) {
	ws, err := connect(flags)
	if err != nil {
		return nil, nil, err
	}
	lane := &v1alpha1.AgentLane{}
	err = ws.api.Get().Namespace(ws.namespace).Resource("agentlanes").Name(name).Do(ctx).Into(lane)
	switch {
	case apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err): // a bare 404, not a Status
		return nil, nil, errors.New("this cluster has no AgentLanes: choose another --context, or install Lanekeeper")
	case apierrors.IsNotFound(err):
		return nil, nil, fmt.Errorf("namespace %s has no lane %q: `kubectl get agentlanes -A` lists the lanes", ws.namespace, name)
	}
	return ws, lane, err
}

func connect(flags *genericclioptions.ConfigFlags) (*workspace, error) {
	config, err := flags.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := flags.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return nil, err
	}
	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	config.APIPath, config.GroupVersion = "/apis", &v1alpha1.GroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent = rest.DefaultKubernetesUserAgent()
	api, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, err
	}
	return &workspace{namespace: namespace, api: api}, nil
}

// evidence selects by UID, so an earlier lane of the same name is left out.
func (ws *workspace) evidence(ctx context.Context, lane *v1alpha1.AgentLane) ([]v1alpha1.Evidence, error) {
	var list v1alpha1.EvidenceList
	selector := fields.OneTermEqualSelector(v1alpha1.FieldEvidenceLaneUID, string(lane.UID))
	err := ws.api.Get().Namespace(ws.namespace).Resource("evidence").Param("fieldSelector", selector.String()).Do(ctx).Into(&list)
	return list.Items, err
}

// read fetches an artifact through the API server's service proxy. It holds it
// in memory, so that nothing is printed before the digest has been verified.
func (ws *workspace) read(ctx context.Context, lane *v1alpha1.AgentLane, a v1alpha1.Artifact) ([]byte, error) {
	access := lane.Status.Artifacts
	if access.Key == "" {
		return nil, fmt.Errorf("lane %s has no status.artifacts yet: see whether the operator is running", lane.Name)
	}
	proxy := ws.api.Get().AbsPath("/api/v1/namespaces", access.Namespace, "services", gatewayProxy, "proxy").URL()
	proxy.RawQuery = "" // --request-timeout adds one, and the HTTP client enforces it anyway
	gateway := artifacts.Client{
		HTTP:      ws.api.Client,
		BaseURL:   proxy.String(),
		Lane:      protocol.Lane{Namespace: lane.Namespace, Name: lane.Name},
		Authorize: artifacts.WithKey(access.Key),
		Patience:  gatewayPatience,
	}
	data, err := gateway.Read(ctx, protocol.Artifact{Name: a.Name, Digest: string(a.Digest)}, protocol.MaxArtifactSize)
	if status, ok := errors.AsType[*artifacts.StatusError](err); ok {
		switch status.Code {
		case http.StatusForbidden:
			return nil, fmt.Errorf("%w\nAsk for the verb get on services/proxy named %s in namespace %s", err, gatewayProxy, access.Namespace)
		case http.StatusServiceUnavailable:
			return nil, fmt.Errorf("%w\nSee whether the gateway is running: kubectl get pods -n %s", err, access.Namespace)
		}
	}
	return data, err
}

func oneLane(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one lane, as in `%s fix-redirect`", cmd.CommandPath())
	}
	return nil
}
