// Package stored reads contracts from the API server. It is apart from package contract
// so that the code which only decides does not link the Kubernetes client.
package stored

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// List reads the contracts that may apply in a workspace, for contract.Resolve.
func List(ctx context.Context, reader client.Reader, workspace, operatorNamespace string) ([]v1alpha1.BackpressureContract, error) {
	var all []v1alpha1.BackpressureContract
	for _, namespace := range slices.Compact([]string{workspace, operatorNamespace}) {
		var list v1alpha1.BackpressureContractList
		if err := reader.List(ctx, &list, client.InNamespace(namespace)); err != nil {
			return nil, fmt.Errorf("listing the contracts in %s: %w", namespace, err)
		}
		all = append(all, list.Items...)
	}
	return all, nil
}
