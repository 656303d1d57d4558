package testenv

import (
	"slices"
	"testing"
	"time"
)

// Times are the samples of a benchmark whose tail matters.
type Times []time.Duration

// Since adds the time that has passed.
func (t *Times) Since(started time.Time) { *t = append(*t, time.Since(started)) }

// Report gives the median and the 99th percentile, by nearest rank, in the place of the mean.
func (t *Times) Report(b *testing.B, prefix string) {
	sorted := slices.Sorted(slices.Values(*t))
	for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99} {
		b.ReportMetric(sorted[(len(sorted)*percent+99)/100-1].Seconds()*1000, prefix+unit)
	}
	b.ReportMetric(0, "ns/op")
}
