package controllers

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

var bypasses = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
	Name: "lanekeeper_bypasses_total",
	Help: "Checks that a person waived for a revision.",
}, []string{"workspace", "check"})

// count notes Evidence that was just created.
func count(evidence *v1alpha1.Evidence) {
	if evidence.Spec.Result == v1alpha1.ResultBypassed {
		bypasses.WithLabelValues(evidence.Namespace, evidence.Spec.Check).Inc()
	}
}
