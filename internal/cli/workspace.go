package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const (
	pollInterval = 500 * time.Millisecond
	// outagePatience is for how long a command that waits anyway puts up with a server being down.
	outagePatience = time.Minute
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
	lane, err := ws.lane(ctx, name)
	switch {
	case apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err): // a bare 404, not a Status
		return nil, nil, errors.New("this cluster has no AgentLanes: choose another --context, or install Lanekeeper")
	case apierrors.IsNotFound(err):
		return nil, nil, fmt.Errorf("namespace %s has no lane %q: `kubectl get agentlanes -A` lists the lanes", ws.namespace, name)
	}
	return ws, lane, err
}

func (ws *workspace) lane(ctx context.Context, name string) (*v1alpha1.AgentLane, error) {
	lane := &v1alpha1.AgentLane{}
	err := ws.api.Get().Namespace(ws.namespace).Resource("agentlanes").Name(name).Do(ctx).Into(lane)
	return lane, err
}

// again reads a lane anew. It outlasts a restart of the API server.
func (ws *workspace) again(ctx context.Context, lane *v1alpha1.AgentLane) (*v1alpha1.AgentLane, error) {
	for deadline := time.Now().Add(outagePatience); ; {
		current, err := ws.lane(ctx, lane.Name)
		switch {
		case apierrors.IsNotFound(err), err == nil && current.UID != lane.UID:
			return nil, fmt.Errorf("lane %s was deleted", lane.Name)
		case err == nil:
			return current, nil
		case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), time.Now().After(deadline), !pause(ctx):
			return nil, err
		}
	}
}

// pause lets one pollInterval go by, and reports whether ctx outlasted it.
func pause(ctx context.Context) bool {
	select {
	case <-time.After(pollInterval):
		return true
	case <-ctx.Done():
		return false
	}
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
	config.QPS, config.Burst = 20, 40 // the default of 5 would hold back doctor's polling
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

func oneLane(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one lane, as in `%s fix-redirect`", cmd.CommandPath())
	}
	return nil
}
