// Command lanekeeper-runner is every process of Lanekeeper's own in a lane's pods.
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
	"github.com/lanekeeper/lanekeeper/runner/coach"
	"github.com/lanekeeper/lanekeeper/runner/egress"
	"github.com/lanekeeper/lanekeeper/runner/harness"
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
	switch {
	case command == protocol.CommandStage:
		err = runner.Stage(ctx)
	case command == protocol.CommandRun:
		err = runner.Run(ctx)
	case command == protocol.CommandExecute && len(args) == 1:
		err = runner.Execute(args[0])
	case command == protocol.CommandTunnel:
		err = egress.Tunnel(ctx, args, os.Stdin, os.Stdout)
	case command == protocol.CommandHarness:
		return harness.Main(ctx, args, os.Stdin, os.Stdout, os.Stderr)
	case command == protocol.CommandCoach:
		return coach.Main(ctx, args, os.Stdout, os.Stderr)
	default:
		err = errors.New("this program is started by the Lanekeeper controller, in a lane's pods")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "lanekeeper-runner:", err)
		return 1
	}
	return 0
}
