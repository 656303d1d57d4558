// Package tunnel is both ends of an HTTP CONNECT, and the copying that follows it.
package tunnel

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxAnswer bounds the head of a proxy's answer, with the text of a refusal.
const maxAnswer = 64 << 10

// Answer is a proxy's answer other than a tunnel.
type Answer struct {
	Status int
	Header http.Header
	// Message is one printable line.
	Message string
}

func (a *Answer) Error() string { return a.Message }

// AnswerOf reads an unsuccessful response.
func AnswerOf(resp *http.Response) *Answer {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 1024)) // the status alone will do
	return &Answer{resp.StatusCode, resp.Header, cmp.Or(text.Line(string(body), 600), http.StatusText(resp.StatusCode))}
}

// Open asks the proxy at the other end of conn for a tunnel, and closes conn if
// it gets none. The context bounds the asking, and not the tunnel.
func Open(ctx context.Context, conn net.Conn, destination string, header http.Header) (net.Conn, error) {
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	opened, err := ask(conn, destination, header)
	if !stop() {
		err = fmt.Errorf("waiting for a tunnel to %s: %w", destination, context.Cause(ctx))
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return opened, nil
}

func ask(conn net.Conn, destination string, header http.Header) (net.Conn, error) {
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: destination}, Host: destination, Header: header}
	if err := req.Write(conn); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(io.LimitReader(conn, maxAnswer))
	resp, err := http.ReadResponse(reader, req) //nolint:bodyclose // closing the body would read the tunnel to its end
	if err != nil {
		return nil, err
	}
	if resp.StatusCode/100 != 2 {
		return nil, AnswerOf(resp)
	}
	return resume(conn, reader), nil
}

// Accept grants a CONNECT request, and takes its connection from the server.
func Accept(w http.ResponseWriter) (net.Conn, error) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(conn, "HTTP/1.1 200 Connection established\r\n\r\n"); err != nil {
		conn.Close()
		return nil, err
	}
	return resume(conn, buffered.Reader), nil
}

// resumed starts with what was read ahead, such as the greeting of an SSH server.
type resumed struct {
	net.Conn
	all io.Reader
}

func resume(conn net.Conn, reader *bufio.Reader) net.Conn {
	ahead, _ := reader.Peek(reader.Buffered()) // what is buffered cannot fail
	return &resumed{conn, io.MultiReader(bytes.NewReader(ahead), conn)}
}

func (r *resumed) Read(p []byte) (int, error) { return r.all.Read(p) }

func (r *resumed) CloseWrite() error { return CloseWrite(r.Conn) }
