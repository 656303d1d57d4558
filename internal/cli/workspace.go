package cli

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// openLane connects to the cluster and reads one lane.
func openLane(ctx context.Context, flags *genericclioptions.ConfigFlags, name string) (*laneclient.Client, *v1alpha1.AgentLane, error) {
	ws, err := laneclient.Connect(flags)
	if err != nil {
		return nil, nil, err
	}
	name = laneName(name)
	lane, err := ws.Lane(ctx, name)
	if apierrors.IsNotFound(err) {
		return nil, nil, fmt.Errorf("namespace %s has no lane %q: `kubectl lane list` shows those that it has, and -n names another workspace", ws.Namespace, name)
	}
	return ws, lane, err
}
