package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/retention"
)

// period is a flag that takes a positive duration. Zero could be meant as "at once" or as "never".
type period time.Duration

func (p *period) Type() string { return "duration" }

func (p *period) String() string {
	if *p == 0 {
		return ""
	}
	return time.Duration(*p).String()
}

func (p *period) Set(value string) error {
	d, err := time.ParseDuration(value)
	if err != nil || d <= 0 {
		return errors.New("give a positive time in hours, minutes or seconds, as in 720h, or leave the flag out")
	}
	*p = period(d)
	return nil
}

type sweepOptions struct {
	keep            retention.Periods
	interval, grace time.Duration
}

func (o *sweepOptions) addFlags(cmd *cobra.Command) {
	o.interval, o.grace = retention.DefaultInterval, retention.DefaultGrace
	flags := cmd.Flags()
	flags.Var((*period)(&o.keep.Records), "record-retention", "how long an audit record is kept after its sealing (default for ever)")
	flags.Var((*period)(&o.keep.Artifacts), "artifact-retention", "how long after its sealing a deleted lane's cited artifacts are kept (default as long as the record)")
	flags.Var((*period)(&o.keep.Memory), "memory-retention", "how long a memory is kept (default for ever)")
	flags.Var((*period)(&o.interval), "sweep-interval", "time between sweeps of the store")
	flags.Var((*period)(&o.grace), "sweep-grace", "how long a blob must have been due before a sweep deletes it")
}

func (o sweepOptions) run(ctx context.Context, m gateway.Gateway) {
	sweeper := retention.Sweeper{
		Cluster: m.Cluster, Blobs: m.Blobs, Namespace: m.Namespace, Keep: o.keep, Grace: o.grace, Freshness: retention.DefaultFreshness,
		Seal: m.SealGone, Log: m.Log.WithName("sweep"),
	}
	sweeper.Run(ctx, o.interval)
}
