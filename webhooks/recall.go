package webhooks

import (
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// recalling lists a namespace's contracts afresh each time, but asks only for their metadata
// while that shows the versions that it has read before. Most of a large contract's cost is its transfer.
type recalling struct {
	client.Reader
	lists *lru.Cache[string, *v1alpha1.BackpressureContractList]
}

func newRecalling(live client.Reader) recalling {
	lists, _ := lru.New[string, *v1alpha1.BackpressureContractList](32) // it fails only for a size below 1
	return recalling{live, lists}
}

func (r recalling) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	contracts, ok := list.(*v1alpha1.BackpressureContractList)
	if !ok {
		return r.Reader.List(ctx, list, opts...)
	}
	namespace := new(client.ListOptions).ApplyOptions(opts).Namespace
	if known, ok := r.lists.Get(namespace); ok {
		var stored metav1.PartialObjectMetadataList
		stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("BackpressureContractList"))
		if err := r.Reader.List(ctx, &stored, opts...); err != nil {
			return err
		}
		if slices.EqualFunc(known.Items, stored.Items, sameVersion) {
			known.DeepCopyInto(contracts)
			return nil
		}
	}
	if err := r.Reader.List(ctx, contracts, opts...); err != nil {
		return err
	}
	r.lists.Add(namespace, contracts.DeepCopy())
	return nil
}

func sameVersion(a v1alpha1.BackpressureContract, b metav1.PartialObjectMetadata) bool {
	return a.UID == b.UID && a.Generation == b.Generation && a.ResourceVersion == b.ResourceVersion
}
