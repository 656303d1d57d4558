// Command lanekeeper-sandbox is every process of Lanekeeper's own in a container that
// holds no credential. It is copied into each pod and started for each hook, so it
// stays small.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
	"github.com/lanekeeper/lanekeeper/runner/harness"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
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
	case command == protocol.CommandExecute && len(args) == 1:
		// The containers of a pod have different users and one group.
		syscall.Umask(0o002)
		err = sandbox.Execute(protocol.ExecutorSocket(args[0]))
	case command == protocol.CommandHarness:
		return harness.Main(ctx, args, os.Stdin, os.Stdout, os.Stderr)
	case command == protocol.CommandCheckout:
		return checkout.Main(ctx, args, os.Stdout)
	case command == protocol.CommandCoach:
		return feedback.Main(ctx, args, os.Stdout, os.Stderr)
	default:
		err = errors.New("this program is started by the Lanekeeper controller, in a lane's pods")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "lanekeeper-sandbox:", err)
		return 1
	}
	return 0
}
