package metrics

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Recorder holds one replica's series. It is a prometheus.Collector.
type Recorder struct {
	now    func() time.Time
	survey func() (Cluster, error)

	counters   map[Metric]*prometheus.CounterVec
	histograms map[Metric]*prometheus.HistogramVec
	vectors    []*prometheus.MetricVec
	gauges     map[Metric]*prometheus.Desc
	unsealed   prometheus.Counter

	mu     sync.Mutex
	roster roster
}

// NewRecorder returns a Recorder that calls survey at each scrape.
func NewRecorder(now func() time.Time, survey func() (Cluster, error)) *Recorder {
	r := &Recorder{
		now: now, survey: survey, roster: roster{},
		counters: map[Metric]*prometheus.CounterVec{}, histograms: map[Metric]*prometheus.HistogramVec{}, gauges: map[Metric]*prometheus.Desc{},
		unsealed: prometheus.NewCounter(prometheus.CounterOpts{Name: string(UnsealedLanes), Help: unsealedHelp}),
	}
	for metric, f := range counted {
		if f.buckets == nil {
			r.counters[metric] = prometheus.NewCounterVec(prometheus.CounterOpts{Name: string(metric), Help: f.help}, f.labels())
			r.vectors = append(r.vectors, r.counters[metric].MetricVec)
		} else {
			r.histograms[metric] = prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: string(metric), Help: f.help, Buckets: f.buckets}, f.labels())
			r.vectors = append(r.vectors, r.histograms[metric].MetricVec)
		}
	}
	for metric, f := range gauges {
		r.gauges[metric] = prometheus.NewDesc(string(metric), f.help, f.labels(), nil)
	}
	return r
}

// Record counts what happened in a workspace. A nil Recorder drops it.
func (r *Recorder) Record(namespace string, samples ...Sample) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range samples {
		w, f := r.roster.admit(namespace), counted[s.Metric]
		w.lastSample = r.now()
		values := f.values(w.label, w.admit(f.name, s.Name), s.Kind)
		if f.buckets == nil {
			r.counters[s.Metric].WithLabelValues(values...).Add(s.Value)
		} else {
			r.histograms[s.Metric].WithLabelValues(values...).Observe(s.Value)
		}
	}
}

// RecordUnsealed counts a lane that was deleted without its audit record. A nil Recorder drops it.
func (r *Recorder) RecordUnsealed() {
	if r != nil {
		r.unsealed.Inc()
	}
}

// Describe implements prometheus.Collector.
func (r *Recorder) Describe(out chan<- *prometheus.Desc) {
	r.unsealed.Describe(out)
	for _, vector := range r.vectors {
		vector.Describe(out)
	}
	for _, desc := range r.gauges {
		out <- desc
	}
}

// Collect implements prometheus.Collector. While the cluster cannot be surveyed,
// it forgets nothing and reports no gauge, since zero would be a lie.
func (r *Recorder) Collect(out chan<- prometheus.Metric) {
	if cluster, err := r.survey(); err == nil {
		if labelled := r.update(cluster.workspaces()); cluster.Leading {
			r.collectGauges(labelled, out)
		}
	}
	r.unsealed.Collect(out)
	for _, vector := range r.vectors {
		vector.Collect(out)
	}
}

// update forgets the workspaces that are gone, and returns the others' lanes by label value.
func (r *Recorder) update(workspaces map[string][]*v1alpha1.AgentLane) map[string][]*v1alpha1.AgentLane {
	r.mu.Lock()
	defer r.mu.Unlock()
	for label := range r.roster {
		if _, exists := workspaces[label]; !exists && label != Other {
			r.forget(label)
		}
	}
	labelled := map[string][]*v1alpha1.AgentLane{}
	for _, namespace := range slices.Sorted(maps.Keys(workspaces)) {
		label := r.roster.admit(namespace).label
		labelled[label] = append(labelled[label], workspaces[namespace]...)
	}
	if _, needed := labelled[Other]; !needed {
		r.forget(Other)
	}
	return labelled
}

func (r *Recorder) forget(label string) {
	if w := r.roster[label]; w == nil || r.now().Sub(w.lastSample) < linger {
		return
	}
	delete(r.roster, label)
	for _, vector := range r.vectors {
		vector.DeletePartialMatch(prometheus.Labels{"workspace": label})
	}
}

func (r *Recorder) collectGauges(labelled map[string][]*v1alpha1.AgentLane, out chan<- prometheus.Metric) {
	for label, lanes := range labelled {
		for _, s := range census(lanes, r.now()) {
			out <- prometheus.MustNewConstMetric(r.gauges[s.Metric], prometheus.GaugeValue, s.Value, label, s.Kind)
		}
	}
}
