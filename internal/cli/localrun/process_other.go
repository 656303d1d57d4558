//go:build !unix

package localrun

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

func apart(*exec.Cmd) {}

func killAll(p *os.Process) error {
	return exec.CommandContext(context.Background(), "taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
}

// Once a process has ended, Windows may give its ID to a stranger.
func endLeftovers(*os.Process) {}
