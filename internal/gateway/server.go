package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	certificatePoll = 500 * time.Millisecond
	headerTimeout   = 10 * time.Second
	idleTimeout     = 2 * time.Minute
	// transferTimeout is enough for the largest snapshot at 1.2 MB/s.
	transferTimeout = time.Hour
	// shutdownGrace fits into the 30 s that the kubelet allows by default.
	shutdownGrace = 20 * time.Second
)

// Certificates supplies the serving certificate.
type Certificates interface {
	// Load fails until there is one.
	Load(context.Context) error
	// Start keeps it fresh until the context ends.
	Start(context.Context) error
	GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error)
}

// Server is the gateway's three ports.
type Server struct {
	Handler      http.Handler
	Certificates Certificates
	// HTTPS serves Handler, Canary accepts and closes, and Health answers /healthz and /readyz.
	HTTPS, Canary, Health net.Listener
	Log                   logr.Logger

	ready atomic.Bool
}

// Run serves until the context ends, lets transfers finish, and closes the listeners.
func (s *Server) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	health := &http.Server{Handler: s.probes(), ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout}
	group.Go(func() error {
		if err := health.Serve(s.Health); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(s.serveCanary)
	group.Go(func() error {
		// The canary closes last. A pod that reached HTTPS and not the canary would
		// believe that its NetworkPolicy holds.
		defer health.Close()
		defer s.Canary.Close()
		defer s.HTTPS.Close()
		if !s.awaitCertificate(ctx) {
			return nil
		}
		group.Go(func() error { return s.Certificates.Start(ctx) })
		return s.serveHTTPS(ctx)
	})
	return group.Wait()
}

// awaitCertificate reports whether one came before the context ended.
func (s *Server) awaitCertificate(ctx context.Context) bool {
	reported := ""
	return wait.PollUntilContextCancel(ctx, certificatePoll, true, func(ctx context.Context) (bool, error) {
		err := s.Certificates.Load(ctx)
		if err != nil && err.Error() != reported {
			reported = err.Error()
			s.Log.Info("Waiting for the manager to issue a certificate", "reason", reported)
		}
		return err == nil, nil
	}) == nil
}

func (s *Server) serveHTTPS(ctx context.Context) error {
	server := &http.Server{
		Handler:           s.Handler,
		TLSConfig:         &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: s.Certificates.GetCertificate},
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       transferTimeout,
		WriteTimeout:      transferTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    64 << 10,
		// Pods probe this port without a handshake, and each probe would be a line.
		ErrorLog: slog.NewLogLogger(logr.ToSlogHandler(s.Log.V(1)), slog.LevelInfo),
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.ServeTLS(s.HTTPS, "", "") }()
	s.ready.Store(true)
	s.Log.Info("Serving", "https", s.HTTPS.Addr().String(), "canary", s.Canary.Addr().String())
	select {
	case err := <-failed:
		return fmt.Errorf("serving HTTPS: %w", err)
	case <-ctx.Done():
	}
	s.ready.Store(false)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		s.Log.Info("Cutting off transfers, which their clients will repeat", "reason", err.Error())
	}
	return nil
}

// serveCanary outlasts errors such as a full file table, because a canary that
// is down looks like an enforced NetworkPolicy.
func (s *Server) serveCanary() error {
	for {
		conn, err := s.Canary.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return nil
		case err != nil:
			s.Log.Error(err, "The canary cannot accept a connection")
			time.Sleep(100 * time.Millisecond)
		default:
			conn.Close()
		}
	}
}

func (s *Server) probes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !s.ready.Load() {
			http.Error(w, "waiting for a certificate, or shutting down", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}
