package tunnel

import (
	"context"
	"io"
	"net"
	"sync"
	"time"
)

// IdleLimit outlasts the ten minutes for which a model may think without a word.
const IdleLimit = 15 * time.Minute

// Join copies both ways until both ends are done, one breaks, the context ends,
// or no byte has moved for the idle time. Then it closes both.
func Join(ctx context.Context, a, b net.Conn, idle time.Duration) {
	end := sync.OnceFunc(func() {
		hangUp(a)
		hangUp(b)
	})
	defer end()
	defer context.AfterFunc(ctx, end)()
	silence := time.AfterFunc(idle, end)
	defer silence.Stop()

	pass := func(to, from net.Conn) {
		_, err := io.Copy(watched{to, func() { silence.Reset(idle) }}, from)
		if err != nil || CloseWrite(to) != nil {
			end()
		}
	}
	var other sync.WaitGroup
	other.Go(func() { pass(a, b) })
	pass(b, a)
	other.Wait()
}

// hangUp says goodbye before it closes. TLS leaves that out if a write is under way,
// and a pod takes an end without it for the gateway's death.
func hangUp(conn net.Conn) {
	_ = conn.SetWriteDeadline(time.Now().Add(time.Second)) // for a write that nobody reads
	_ = CloseWrite(conn)
	conn.Close()
}

// CloseWrite tells the other end that nothing more is coming, and lets it still answer.
func CloseWrite(conn net.Conn) error {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return conn.Close()
}

type watched struct {
	io.Writer
	moved func()
}

func (w watched) Write(p []byte) (int, error) {
	w.moved()
	return w.Writer.Write(p)
}
