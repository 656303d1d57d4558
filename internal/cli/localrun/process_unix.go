//go:build unix

package localrun

import (
	"os"
	"os/exec"
	"syscall"
)

// apart gives a command a session of its own, so that it has no terminal to prompt on and its children can be found.
func apart(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killAll(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }

func endLeftovers(p *os.Process) { _ = killAll(p) } // there may be none
