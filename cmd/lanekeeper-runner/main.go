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
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "lanekeeper-runner:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if len(args) > 0 {
		switch args[0] {
		case protocol.CommandStage:
			return runner.Stage(ctx)
		case protocol.CommandRun:
			return runner.Run(ctx)
		case protocol.CommandExecute:
			return runner.Execute()
		}
	}
	return errors.New("this program is started by the Lanekeeper controller, in a lane's pods")
}
