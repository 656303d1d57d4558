package model

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// inMemory lets tests run on synctest's clock, which sockets would stop.
type inMemory func(http.ResponseWriter) error

func (serve inMemory) RoundTrip(*http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	if err := serve(w); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func status(code int, header ...string) inMemory {
	return func(w http.ResponseWriter) error {
		if header != nil {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
		return nil
	}
}

func succeed(w http.ResponseWriter) error {
	_, err := fmt.Fprint(w, `{"usage":{"input_tokens":7,"output_tokens":2}}`)
	return err
}

func inMemoryProxy(t *testing.T, serve inMemory) (*watcher, func() int) {
	w := &watcher{}
	proxy := w.proxy(t, Options{Model: testModel(protocol.APIMessages, "http://model.test"), Key: testKey, Transport: serve})
	return w, func() int {
		recorder := httptest.NewRecorder()
		proxy.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/messages", strings.NewReader(plain)))
		return recorder.Code
	}
}

var passing = map[string]inMemory{
	"HTTP 429":           status(429),
	"HTTP 500":           status(500, "Retry-After", "86400"),
	"HTTP 529":           status(529),
	"before it began":    status(200, "Content-Type", "text/event-stream"),
	"encoding":           status(200, "Content-Encoding", "br"),
	"connection refused": func(http.ResponseWriter) error { return syscall.ECONNREFUSED },
}

func TestAPassingFailureIsNotCounted(t *testing.T) {
	for _, fail := range passing {
		synctest.Test(t, func(t *testing.T) {
			next := fail
			w, post := inMemoryProxy(t, func(w http.ResponseWriter) error {
				defer func() { next = succeed }()
				return next(w)
			})
			if got := post(); got != http.StatusOK || w.stops != nil {
				t.Errorf("got %d, and the stops %v", got, w.stops)
			}
			w.wantUsage(t, protocol.ModelUsage{Requests: 1, InputTokens: 7, OutputTokens: 2})
		})
	}
}

func TestALastingFailureIsAnError(t *testing.T) {
	for cause, fail := range passing {
		synctest.Test(t, func(t *testing.T) {
			w, post := inMemoryProxy(t, fail)
			start := time.Now()
			if got := post(); got != http.StatusBadGateway || time.Since(start) != patience {
				t.Errorf("%s: got %d after %s", cause, got, time.Since(start))
			}
			usage, stop := w.seen()
			if wantProblem(t, stop, "", cause, "model.test"); usage != (protocol.ModelUsage{}) {
				t.Errorf("%s: charged %+v", cause, usage)
			}
		})
	}
}

func TestRetryAfter(t *testing.T) {
	// The fake clock starts with the year 2000.
	for _, value := range []string{"20", "Sat, 01 Jan 2000 00:00:20 GMT"} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			var tries []time.Duration
			_, post := inMemoryProxy(t, func(w http.ResponseWriter) error {
				if tries = append(tries, time.Since(start)); len(tries) == 1 {
					return status(429, "Retry-After", value)(w)
				}
				return succeed(w)
			})
			if post(); fmt.Sprint(tries) != "[0s 20s]" {
				t.Errorf("%s: tried at %v", value, tries)
			}
		})
	}
}

func TestRequestsPastTheLimitWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var arrived atomic.Int32
		release := make(chan struct{})
		w, post := inMemoryProxy(t, func(w http.ResponseWriter) error {
			arrived.Add(1)
			<-release
			return succeed(w)
		})
		var agents sync.WaitGroup
		for range 50 {
			agents.Go(func() { post() })
		}
		if synctest.Wait(); arrived.Load() != maxInFlight {
			t.Errorf("%d requests are in flight", arrived.Load())
		}
		close(release)
		agents.Wait()
		w.wantUsage(t, protocol.ModelUsage{Requests: 50, InputTokens: 350, OutputTokens: 100})
	})
}
