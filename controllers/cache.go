package controllers

import (
	"context"
	"strings"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
)

// CacheOptions keep only what the controllers read.
func CacheOptions(operatorNamespace string) (cache.Options, error) {
	ours, err := labels.Parse(pods.LabelManagedBy + "=" + pods.Manager)
	return cache.Options{
		NewInformer:      pagedInformer,
		DefaultTransform: cache.TransformStripManagedFields(),
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Pod{}: {Label: ours},
			&v1alpha1.Evidence{}: {Transform: func(object any) (any, error) {
				if e, ok := object.(*v1alpha1.Evidence); ok {
					trim(e)
				}
				return object, nil
			}},
			&corev1.ConfigMap{}: {Namespaces: map[string]cache.Config{
				operatorNamespace: {FieldSelector: fields.OneTermEqualSelector("metadata.name", signature.ConfigMap)},
			}},
		},
	}, err
}

// trim keeps only the first line of a summary, which is all that a status quotes.
// The rest goes into prompts and new Evidence, and those follow a fresh read.
func trim(e *v1alpha1.Evidence) {
	if headline, _, more := strings.Cut(e.Spec.Summary, "\n"); more {
		e.Spec.Summary = strings.Clone(headline)
	}
	e.ManagedFields, e.Labels, e.Annotations = nil, nil, nil

	// These are the same in much Evidence, and need be held only once.
	share(&e.APIVersion, &e.Namespace, &e.Spec.Lane.Name, &e.Spec.Revision, &e.Spec.Producer.Pod, &e.Spec.Producer.Image)
	share(&e.Spec.Lane.UID)
	share(&e.Spec.Inputs.Definition)
	for i := range e.OwnerReferences {
		owner := &e.OwnerReferences[i]
		share(&owner.APIVersion, &owner.Kind, &owner.Name)
		share(&owner.UID)
	}
}

func share[S ~string](fields ...*S) {
	for _, field := range fields {
		*field = S(unique.Make(string(*field)).Value())
	}
}

// pagedInformer fills a cache a page at a time, where the API server cannot stream. An informer asks
// for version "0", which comes in one piece whatever the limit, and trims nothing until it has it all.
func pagedInformer(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	whole := toolscache.ToListerWatcherWithContext(source)
	return toolscache.NewSharedIndexInformer(&toolscache.ListWatch{
		WatchFuncWithContext: whole.WatchWithContext,
		ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
			if opts.ResourceVersion == "0" {
				opts.ResourceVersion = ""
			}
			page, err := whole.ListWithContext(ctx, opts)
			if evidence, ok := page.(*v1alpha1.EvidenceList); ok {
				for i := range evidence.Items {
					trim(&evidence.Items[i])
				}
			}
			return page, err
		},
	}, kind, resync, indexers)
}
