// Command kubectl-lane is the kubectl plugin for Lanekeeper.
package main

import (
	"context"
	"os"
	"os/signal"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the auth providers that kubectl knows

	"github.com/lanekeeper/lanekeeper/internal/cli"
)

func main() {
	// The first interrupt lets a command remove its temporary files. A second ends it at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(cli.Run(ctx, os.Args[1:], streams))
}
