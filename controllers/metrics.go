package controllers

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
)

// surveyTimeout is how long a scrape waits for a cache that has yet to fill.
const surveyTimeout = 2 * time.Second

// ServeMetrics adds a Recorder to what the manager serves. A process may call it once.
func ServeMetrics(mgr ctrl.Manager) (*metrics.Recorder, error) {
	recorder := metrics.NewRecorder(time.Now, func() (metrics.Cluster, error) { return survey(mgr) })
	return recorder, ctrlmetrics.Registry.Register(recorder)
}

func survey(mgr ctrl.Manager) (metrics.Cluster, error) {
	ctx, cancel := context.WithTimeout(context.Background(), surveyTimeout)
	defer cancel()
	var contracts v1alpha1.BackpressureContractList
	errContracts := mgr.GetCache().List(ctx, &contracts, client.UnsafeDisableDeepCopy)
	lanes, errLanes := listLanes(ctx, mgr.GetCache(), corev1.NamespaceAll)
	cluster := metrics.Cluster{Lanes: lanes, Contracts: contracts.Items}
	select {
	case <-mgr.Elected():
		cluster.Leading = true
	default:
	}
	return cluster, errors.Join(errContracts, errLanes)
}
