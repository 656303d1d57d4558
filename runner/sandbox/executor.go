// Package sandbox runs untrusted commands in one container on behalf of another.
//
// The executor is the untrusted container's first process. It connects to the
// warden before anything else runs there, and that one connection is the only
// source of exit statuses. What it starts cannot take the connection over: a
// first process ignores signals that it has no handler for, and one that is not
// dumpable cannot be traced or have its descriptors read.
package sandbox

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/rpc"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Execute serves the warden at socket, until the warden hangs up.
func Execute(socket string) error {
	if os.Getpid() != 1 {
		return errors.New("the executor must be its container's first process, because it kills every other")
	}
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return fmt.Errorf("shielding the executor: %w", err)
	}
	warden := &net.UnixAddr{Net: "unix", Name: socket}
	conn, err := net.DialUnix("unix", nil, warden)
	for ; err != nil; conn, err = net.DialUnix("unix", nil, warden) { // the pod's deadline bounds this
		time.Sleep(20 * time.Millisecond)
	}

	e := &Executor{processes: map[int]*process{}}
	children := make(chan os.Signal, 1)
	signal.Notify(children, syscall.SIGCHLD)
	// A cleanup script's "kill 0" or "pkill -1" must not end the run.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT)
	go func() {
		for range children {
			e.reap()
		}
	}()

	server := rpc.NewServer()
	if err := server.Register(e); err != nil {
		return err
	}
	server.ServeConn(hangUp{conn})
	return nil
}

// hangUp ends the container with the connection. The RPC server alone would wait
// for the commands that it has started.
type hangUp struct{ net.Conn }

func (h hangUp) Read(p []byte) (int, error) {
	n, err := h.Conn.Read(p)
	if err != nil {
		os.Exit(0)
	}
	return n, err
}

// Executor is the receiver of the warden's calls.
type Executor struct {
	mu        sync.Mutex
	processes map[int]*process
}

type process struct {
	output *os.File
	exited chan struct{}
	status syscall.WaitStatus
	// oomKills is the container's count when it started.
	oomKills int
}

// Spec is a command to start.
type Spec struct {
	Args []string
	// Env is added to the image's environment.
	Env []string
	Dir string
	// Stdin names a file to read from. The default is the null device.
	Stdin string
	// Beside lets other commands go on after this one. Otherwise its end is the
	// end of every process in the container.
	Beside bool
}

// Chunk is some output. The last one has the status.
type Chunk struct {
	Data   []byte
	Last   bool
	Status syscall.WaitStatus
	// OutOfMemory is set if the kernel killed any process for memory while the command ran.
	OutOfMemory bool
}

// Ping does nothing.
func (*Executor) Ping(_ bool, _ *bool) error { return nil }

// Start starts a command and replies with its ID.
func (e *Executor) Start(spec Spec, pid *int) error {
	program, err := lookPath(spec)
	if err != nil {
		return err
	}
	output, input, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	cmd := &exec.Cmd{Path: program, Args: spec.Args}
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = spec.Dir, append(os.Environ(), spec.Env...), input, input
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if spec.Stdin != "" {
		stdin, err := os.Open(spec.Stdin)
		if err != nil {
			return err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}

	p := &process{output: output, exited: make(chan struct{}), oomKills: oomKills(os.DirFS(cgroupRoot))}
	e.mu.Lock() // keeps reap from seeing the process before it is listed
	defer e.mu.Unlock()
	if err := cmd.Start(); err != nil {
		output.Close()
		return err
	}
	id := cmd.Process.Pid
	e.processes[id], *pid = p, id
	go func() {
		<-p.exited
		if spec.Beside {
			// Something that left the process group may hold the pipe for ever.
			_ = syscall.Kill(-id, syscall.SIGKILL)
			_ = output.SetReadDeadline(time.Now().Add(2 * time.Second))
		} else {
			_ = syscall.Kill(-1, syscall.SIGKILL)
		}
	}()
	return cmd.Process.Release()
}

// Read replies with a command's next output.
func (e *Executor) Read(pid int, chunk *Chunk) error {
	e.mu.Lock()
	p := e.processes[pid]
	e.mu.Unlock()
	if p == nil {
		return syscall.ESRCH
	}
	data := make([]byte, 64<<10)
	if n, _ := p.output.Read(data); n > 0 {
		chunk.Data = data[:n]
		return nil
	}
	<-p.exited
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.processes, pid)
	chunk.Last, chunk.Status, chunk.OutOfMemory = true, p.status, oomKills(os.DirFS(cgroupRoot)) > p.oomKills
	return p.output.Close()
}

// Kill ends a command's process group.
func (e *Executor) Kill(pid int, _ *bool) error {
	_ = syscall.Kill(-pid, syscall.SIGKILL) // it may have ended by itself
	return nil
}

// Sweep replies once the executor is the only process left.
func (e *Executor) Sweep(_ bool, _ *bool) error {
	for !errors.Is(syscall.Kill(-1, syscall.SIGKILL), syscall.ESRCH) {
		time.Sleep(2 * time.Millisecond)
	}
	return nil
}

// File is one to write.
type File struct {
	Path    string
	Content []byte
}

// WriteFile writes a file, with no more rights than the agent has.
func (e *Executor) WriteFile(file File, _ *bool) error {
	if err := os.MkdirAll(filepath.Dir(file.Path), 0o775); err != nil {
		return err
	}
	return os.WriteFile(file.Path, file.Content, 0o664)
}

// maxFileSize bounds what ReadFile returns.
const maxFileSize = 256 << 10

// ReadFile replies with the start of a file. Reading it here, and not in the
// warden, means that a link leads nowhere that the agent could not go itself.
func (e *Executor) ReadFile(path string, data *[]byte) error {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	*data, err = io.ReadAll(io.LimitReader(f, maxFileSize))
	return err
}

// reap collects every child that has ended, orphans included.
func (e *Executor) reap() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return
		}
		if p, ok := e.processes[pid]; ok {
			select {
			case <-p.exited: // a later process was given the same ID
			default:
				p.status = status
				close(p.exited)
			}
		}
	}
}
