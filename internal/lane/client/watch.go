package client

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// ErrNoAnswer means that a watch could not be started.
var ErrNoAnswer = errors.New("the connection to the API server timed out or was dropped")

// ListWatch is an informer's source of lanes. An informer retries in silence, so
// report is told of each request that fails, and with nil of each watch that starts.
func (c *Client) ListWatch(report func(error)) *cache.ListWatch {
	request := func(options metav1.ListOptions) *rest.Request {
		return c.API.Get().Namespace(c.Namespace).Resource("agentlanes").SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
	}
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list, err := request(options).Do(ctx).Get()
			if err != nil {
				report(c.typed(err))
			}
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.Watch = true
			events, err := request(options).MaxRetries(0).Watch(ctx)
			switch _, streams := events.(*watch.StreamWatcher); {
			case err == nil && !streams:
				// client-go turns a timeout or a dropped connection into an empty watch.
				report(ErrNoAnswer)
			case apierrors.IsInvalid(err), apierrors.IsResourceExpired(err):
				// The informer lists instead: this server cannot stream a list, or has moved on.
			default:
				report(c.typed(err))
			}
			return events, err
		},
	}
}
