package sandbox

import (
	"errors"
	"io"
	"net"
	"net/rpc"
	"testing"
)

// dying is an executor whose container ends when a command starts.
type dying struct {
	*Executor
	conn net.Conn
}

func (d dying) Start(Spec, *int) error { return d.conn.Close() }

func TestOnlyTheCommandThatRanIsBlamedForALostContainer(t *testing.T) {
	near, far := net.Pipe()
	server := rpc.NewServer()
	if err := server.RegisterName("Executor", dying{&Executor{}, far}); err != nil {
		t.Fatal(err)
	}
	go server.ServeConn(far)
	s := &Sandbox{client: rpc.NewClient(near)}
	if exit, err := s.Run(t.Context(), Spec{Beside: true}, io.Discard); err != nil || !exit.Lost {
		t.Errorf("the first command: %+v, %v", exit, err)
	}
	if _, err := s.Run(t.Context(), Spec{}, io.Discard); !errors.Is(err, ErrGone) {
		t.Errorf("the second command: %v", err)
	}
}
