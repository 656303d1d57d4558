package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"
)

type lateCertificate struct {
	atomic.Pointer[tls.Certificate]
}

func (c *lateCertificate) Load(context.Context) error {
	if c.Pointer.Load() == nil {
		return errors.New("the Secret is empty")
	}
	return nil
}

func (*lateCertificate) Start(ctx context.Context) error {
	<-ctx.Done()
	return nil
}

func (c *lateCertificate) GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	return c.Pointer.Load(), nil
}

func TestServerFromStartToShutdown(t *testing.T) {
	issuer := httptest.NewTLSServer(nil) // for a certificate, and a client that trusts it
	defer issuer.Close()
	listen := func() net.Listener {
		l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
	get := func(url string) int {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		resp, err := issuer.Client().Do(req)
		if err != nil {
			return 0
		}
		defer resp.Body.Close()
		return resp.StatusCode
	}

	certificate, entered, release := &lateCertificate{}, make(chan struct{}), make(chan struct{})
	s := &Server{
		Handler:      http.HandlerFunc(func(http.ResponseWriter, *http.Request) { close(entered); <-release }),
		Certificates: certificate,
		HTTPS:        listen(), Canary: listen(), Health: listen(),
		Log: logr.Discard(),
	}
	await := func(probe string, want int) {
		t.Helper()
		if wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
			return get("http://"+s.Health.Addr().String()+probe) == want, nil
		}) != nil {
			t.Fatalf("%s never answered %d", probe, want)
		}
	}
	canaryAnswers := func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Canary.Addr().String())
		if err != nil {
			return false
		}
		defer conn.Close()
		data, err := io.ReadAll(conn)
		return err == nil && len(data) == 0
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- s.Run(ctx) }()

	await("/healthz", 200)
	await("/readyz", 503)
	certificate.Store(&issuer.TLS.Certificates[0])
	await("/readyz", 200)

	answer := make(chan int, 1)
	go func() { answer <- get("https://" + s.HTTPS.Addr().String()) }()
	select {
	case <-entered:
	case code := <-answer:
		t.Fatalf("HTTPS did not reach the handler: %d", code)
	}
	stop()
	await("/readyz", 503)
	if !canaryAnswers() {
		t.Error("the canary is down while HTTPS still serves")
	}
	close(release)
	if code := <-answer; code != 200 {
		t.Errorf("the request under way got %d", code)
	}
	if err := <-ended; err != nil {
		t.Error(err)
	}
	if _, err := s.Canary.Accept(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("the canary is still open: %v", err)
	}
}
