// Command lanekeeper-runner is every process in the trusted containers of a lane's pods.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner"
	"github.com/lanekeeper/lanekeeper/runner/proxy"
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) (exitCode int) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	command := ""
	if len(args) > 0 {
		command, args = args[0], args[1:]
	}

	var err error
	switch command {
	case protocol.CommandStage:
		err = runner.Stage(ctx)
	case protocol.CommandRun:
		err = runner.Run(ctx)
	case protocol.CommandWatch:
		err = runner.Watch(ctx)
	case protocol.CommandTunnel:
		err = proxy.Tunnel(ctx, args, os.Stdin, os.Stdout)
	default:
		err = errors.New("this program is started by the Lanekeeper controller, in a lane's pods")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "lanekeeper-runner:", err)
		return 1
	}
	return 0
}
