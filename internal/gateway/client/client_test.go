package client

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var (
	content = bytes.Repeat([]byte("0123456789"), 10_000)
	stored  = protocol.Artifact{Name: "1/log", Digest: digest.Of(content)}
)

// scripted gives each request the next answer, and repeats the last.
func scripted(t *testing.T, answers ...http.HandlerFunc) (*Client, *atomic.Int32) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answers[min(int(calls.Add(1)), len(answers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return &Client{HTTP: server.Client(), BaseURL: server.URL, Lane: protocol.Lane{Namespace: "demo", Name: "fix"}, Patience: time.Minute}, &calls
}

func status(code int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, code) }
}

// upTo promises all the content and sends the first n bytes.
func upTo(n int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(content)))
		_, _ = w.Write(content[:n])
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func chunked(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }

func TestRead(t *testing.T) {
	type answers = []http.HandlerFunc
	whole := upTo(len(content))
	for _, tc := range []struct {
		name      string
		answers   answers
		impatient bool
		short     int64
		calls     int32
		is        error
		message   string
	}{
		{name: "at the limit", answers: answers{whole}, calls: 1},
		{name: "at the limit, of unknown length", answers: answers{chunked}, calls: 1},
		{name: "over the limit", answers: answers{whole}, short: 1, calls: 1, is: ErrTooLarge, message: "99999 bytes"},
		{name: "over the limit, of unknown length", answers: answers{chunked}, short: 1, calls: 1, is: ErrTooLarge, message: "99999 bytes"},
		{name: "through a restart", answers: answers{hangUp, upTo(50_000), status(503, ""), upTo(20_000), whole}, calls: 5},
		{name: "no patience", answers: answers{status(503, ""), whole}, impatient: true, calls: 1, message: "Service Unavailable (HTTP 503)"},
		{name: "missing", answers: answers{status(404, "gone"), whole}, calls: 1, is: ErrNotFound, message: "1/log: gone"},
		{name: "other bytes", answers: answers{status(200, "other")}, calls: 1, message: "not what was recorded"},
		{name: "refused by the API server", answers: answers{status(403, `{"kind":"Status","message":"no\u001b[2J"}`)}, calls: 1, message: ": no�[2J (HTTP 403)"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, calls := scripted(t, tc.answers...)
			if tc.impatient {
				c.Patience = 0
			}
			got, err := c.Read(t.Context(), stored, int64(len(content))-tc.short)
			if tc.message == "" && (err != nil || !bytes.Equal(got, content)) {
				t.Errorf("got %d bytes and %v", len(got), err)
			}
			if tc.message != "" && (err == nil || !strings.Contains(err.Error(), tc.message)) || tc.is != nil && !errors.Is(err, tc.is) {
				t.Errorf("got %v, want %q and %v", err, tc.message, tc.is)
			}
			if calls.Load() != tc.calls {
				t.Errorf("%d requests, want %d", calls.Load(), tc.calls)
			}
		})
	}
}

func TestPutRepeatsItselfWithAFreshToken(t *testing.T) {
	token := filepath.Join(t.TempDir(), "token")
	rotate := func(value string) {
		if err := os.WriteFile(token, []byte(value), 0o600); err != nil {
			t.Error(err)
		}
	}
	rotate("old")
	seen := make(chan []string, 1)
	c, _ := scripted(t, hangUp, func(w http.ResponseWriter, _ *http.Request) {
		rotate("new\n")
		w.WriteHeader(http.StatusBadGateway)
	}, func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- []string{r.URL.Path, r.Header.Get("Authorization"), r.Header.Get(protocol.HeaderDigest), digest.Of(body)}
	})
	c.Authorize = WithTokenFile(token)
	file := bytes.NewReader(content)
	_, _ = file.Seek(0, io.SeekEnd) // as after writing it
	if got, err := c.Put(t.Context(), stored.Name, file); err != nil || got != stored {
		t.Fatalf("got %v, %v", got, err)
	}
	if diff := cmp.Diff([]string{"/v1/lanes/demo/fix/artifacts/1/log", "Bearer new", stored.Digest, stored.Digest}, <-seen); diff != "" {
		t.Error(diff)
	}
}

func TestRetriesEnd(t *testing.T) {
	c, _ := scripted(t, status(507, "the disk is full"))
	c.Patience = 20 * time.Millisecond
	if _, err := c.HasSnapshot(t.Context(), "c0ffee"); err == nil || !strings.Contains(err.Error(), "HTTP 507") {
		t.Errorf("with the patience spent: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	c, _ = scripted(t, func(w http.ResponseWriter, r *http.Request) { cancel(); hangUp(w, r) })
	if err := c.GetSnapshot(ctx, "c0ffee", io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("with the context cancelled: %v", err)
	}
}

func TestLocalErrorsAreNotRetried(t *testing.T) {
	c, calls := scripted(t, upTo(len(content)))
	huge := io.NewSectionReader(strings.NewReader(""), 0, protocol.MaxArtifactSize+1)
	if _, err := c.Put(t.Context(), "1/log", huge); !errors.Is(err, ErrTooLarge) {
		t.Errorf("an oversized upload: %v", err)
	}
	if _, err := c.Read(t.Context(), protocol.Artifact{Name: "../log"}, 1); err == nil {
		t.Error("a name with .. was accepted")
	}
	r, w := io.Pipe()
	r.Close()
	if err := c.Get(t.Context(), stored, w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a broken writer: %v", err)
	}
	c.Authorize = WithTokenFile(filepath.Join(t.TempDir(), "absent"))
	if err := c.Get(t.Context(), stored, io.Discard); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing token: %v", err)
	}
	if calls.Load() != 1 {
		t.Errorf("%d requests, want only that of the broken writer", calls.Load())
	}
}
