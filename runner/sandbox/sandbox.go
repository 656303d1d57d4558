package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/rpc"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Sandbox is the warden's end of the connection to an executor.
type Sandbox struct{ client *rpc.Client }

// Accept waits for the executor, and then closes the socket to everyone else.
// Nothing untrusted has run by then, so the one that connects is the executor.
func Accept(ctx context.Context, socket string) (*Sandbox, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	conn, err := listener.Accept()
	if err != nil {
		return nil, fmt.Errorf("waiting for the sandbox container: %w", err)
	}
	return &Sandbox{client: rpc.NewClient(conn)}, nil
}

// Exit is how a command ended.
type Exit struct {
	// OK is true only for an exit status of 0, seen by the executor.
	OK bool
	// Status is above 0 only if the command exited by itself, and failed.
	Status int
	// Stopped is set if the context ended the command.
	Stopped bool
	// Unstarted is set if there was no such program to run.
	Unstarted bool
	// Lost is set if the container ended under the command.
	Lost bool
	// Story completes a sentence that starts with the command's name.
	Story string
}

// Killed reports whether a command was ended from outside or crashed: by a signal, for
// want of memory, or with its container. A shell reports a signal as a status of 128 plus its number.
func (e Exit) Killed() bool {
	const shellSignals, lastSignal = 128, 31
	if e.OK || e.Stopped || e.Unstarted {
		return false
	}
	return e.Status == 0 || e.Status > shellSignals && e.Status <= shellSignals+lastSignal
}

// patience is how long the executor may take over something that is instant.
const patience = 30 * time.Second

// ErrUnresponsive means that processes may still be running in the sandbox, so
// the checkout must not be read.
var ErrUnresponsive = errors.New("the sandbox stopped answering")

// ErrGone means that a command was not started, and so is not to blame.
var ErrGone = errors.New("the sandbox container was killed, or taken down by an earlier command")

// Run runs a command to its end, or to the end of ctx. Unless spec.Beside is set,
// no process is left in the sandbox when it returns without an error.
func (s *Sandbox) Run(ctx context.Context, spec Spec, output io.Writer) (Exit, error) {
	// After ctx ends, there is a little time left to kill the command and see it die.
	hard, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(patience, giveUp) })()

	// A command may take the container down before its start is confirmed, so that cannot tell.
	if _, err := call[bool](hard, s, "Ping", true); errors.Is(err, ErrUnresponsive) {
		return Exit{}, err
	} else if err != nil {
		return Exit{}, ErrGone
	}
	exit, err := s.run(ctx, hard, spec, output)
	if err != nil && !errors.Is(err, ErrUnresponsive) {
		exit, err = Exit{Lost: true, Story: "took its whole container down, by running out of memory or by crashing its first process"}, nil
	}
	if err == nil && !spec.Beside {
		err = s.Sweep(hard)
	}
	return exit, err
}

// Sweep kills every process in the sandbox, and returns once they are gone.
func (s *Sandbox) Sweep(ctx context.Context) error {
	_, err := ask[bool](ctx, s, "Sweep", true)
	if err == nil || errors.Is(err, ErrUnresponsive) {
		return err
	}
	// The executor is gone, and the kernel kills what a first process leaves behind.
	// Its descriptors close just before that, so let it finish.
	time.Sleep(time.Second)
	return nil
}

// WriteFile writes one of the sandbox's files.
func (s *Sandbox) WriteFile(ctx context.Context, path string, content []byte) error {
	_, err := ask[bool](ctx, s, "WriteFile", File{Path: path, Content: content})
	return err
}

// LookPath finds the program of a command, without running it.
func (s *Sandbox) LookPath(ctx context.Context, spec Spec) (string, error) {
	return ask[string](ctx, s, "LookPath", spec)
}

func (s *Sandbox) run(ctx, hard context.Context, spec Spec, output io.Writer) (Exit, error) {
	pid, err := call[int](hard, s, "Start", spec)
	if refusal, ok := errors.AsType[rpc.ServerError](err); ok {
		return Exit{Unstarted: true, Story: "could not be started: " + string(refusal)}, nil
	} else if err != nil {
		return Exit{}, err
	}
	defer context.AfterFunc(ctx, func() { _, _ = call[bool](hard, s, "Kill", pid) })()
	for {
		chunk, err := call[Chunk](hard, s, "Read", pid)
		if err != nil {
			return Exit{}, err
		}
		if chunk.Last {
			return exitOf(chunk, context.Cause(ctx)), nil
		}
		if _, err := output.Write(chunk.Data); err != nil {
			output = io.Discard // the command must not stall on its output
		}
	}
}

func exitOf(last Chunk, stopped error) Exit {
	switch status := last.Status; {
	case stopped != nil && !status.Exited():
		return Exit{Stopped: true, Story: "was stopped: " + stopped.Error()}
	case last.OutOfMemory && status != 0:
		return Exit{Story: "ran out of memory"} // its status is not its own doing, and shows no bug
	case status.Exited():
		return Exit{OK: status.ExitStatus() == 0, Status: status.ExitStatus(), Story: fmt.Sprintf("exited with status %d", status.ExitStatus())}
	case status.Signal() == syscall.SIGKILL:
		return Exit{Story: "was killed, which usually means that it ran out of memory"}
	default:
		return Exit{Story: "died of " + unix.SignalName(status.Signal())}
	}
}

// ReadFile returns the start of one of the sandbox's files.
func (s *Sandbox) ReadFile(ctx context.Context, path string) ([]byte, error) {
	return ask[[]byte](ctx, s, "ReadFile", path)
}

// call has the executor do one of its methods, and waits for as long as ctx lasts.
func call[R any](ctx context.Context, s *Sandbox, method string, args any) (none R, err error) {
	var reply R
	select {
	case done := <-s.client.Go("Executor."+method, args, &reply, nil).Done:
		return reply, done.Error
	case <-ctx.Done():
		return none, ErrUnresponsive // a late answer may still write to reply
	}
}

// ask is call for a method that is instant.
func ask[R any](ctx context.Context, s *Sandbox, method string, args any) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return call[R](ctx, s, method, args)
}
