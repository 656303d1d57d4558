package lfs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// hello is the pointer to "hello".
var hello = lfs.Pointer{OID: "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824", Size: 5}

// Content that git-lfs would fetch, and that we took for plain text, would be published unseen.
func TestParse(t *testing.T) {
	usual := string(hello.Blob())
	_, noGitLFS := exec.LookPath("git-lfs")
	for blob, want := range map[string]bool{
		usual:                                                                  true,
		strings.ReplaceAll(usual, "\n", "\r\n"):                                true,
		strings.ReplaceAll(usual, "\n", "\n\n"):                                true,
		"\n " + strings.TrimSpace(usual):                                       true,
		strings.Replace(usual, "git-lfs", "hawser", 1):                         true,
		strings.Replace(usual, "size ", "size +0", 1):                          true,
		strings.Replace(usual, "oid", "ext-0-x sha256:"+hello.OID+"\noid", 1):  true,
		"ext-0-x sha256:" + hello.OID + "\n" + usual:                           true,
		strings.Replace(usual, hello.OID, strings.ToUpper(hello.OID), 1):       false,
		strings.Replace(usual, hello.OID, "../../../../../etc/"+hello.OID, 1):  false,
		strings.Replace(usual, "size 5", "size 99999999999999999999999999", 1): false,
		usual + "more\n": false,
		"\ufeff" + usual: false,
		"hello":          false,
	} {
		got, ok := lfs.Parse([]byte(blob))
		if ok != want || ok && got != hello {
			t.Errorf("Parse(%q) = %v, %t", blob, got, ok)
		}
		if noGitLFS == nil {
			real := exec.CommandContext(t.Context(), "git-lfs", "pointer", "--check", "--stdin")
			real.Stdin = strings.NewReader(blob)
			expect.Equal(t, fmt.Sprintf("git-lfs on %q", blob), real.Run() == nil, want)
		}
	}
}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	heard := make(chan string, 10)
	serve := func(name string, handle http.HandlerFunc) *httptest.Server {
		server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				heard <- name + ":" + r.Header.Get("Authorization")
			}
			handle(w, r)
		}))
		t.Cleanup(server.Close)
		return server
	}
	content := func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to") + r.Header.Get("To"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else {
			_, _ = io.WriteString(w, strings.TrimPrefix(r.URL.Path, "/"))
		}
	}
	// net/http alone would send a header on to another port.
	other, links := serve("other", content), make(chan lfs.Link, 1)
	own := serve("own", func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved/objects/batch":
			http.Redirect(w, r, "/objects/batch", http.StatusMovedPermanently)
		case "/objects/batch":
			_ = json.NewEncoder(w).Encode(map[string]any{"objects": []any{map[string]any{"oid": hello.OID, "actions": map[string]lfs.Link{"download": <-links}}}})
		default:
			content(w, r)
		}
	})
	server := lfs.Server{Link: lfs.Link{Href: own.URL + "/moved", Header: map[string]string{"Authorization": "ours"}}, Transport: own.Client().Transport}
	for _, tt := range []struct {
		name         string
		link         lfs.Link
		heard, fault string
	}{
		{"its own host", lfs.Link{Href: own.URL + "/hello"}, "own:ours", ""},
		{"another host", lfs.Link{Href: other.URL + "/hello"}, "other:", ""},
		{"a token for that", lfs.Link{Href: other.URL + "/hello", Header: map[string]string{"Authorization": "theirs"}}, "other:theirs", ""},
		{"a redirect", lfs.Link{Href: own.URL + "/x", Header: map[string]string{"To": other.URL + "/hello"}}, "own:ours other:", ""},
		{"no TLS", lfs.Link{Href: strings.Replace(own.URL, "https", "http", 1) + "/hello"}, "", "not https"},
		{"other content", lfs.Link{Href: other.URL + "/jello"}, "other:", "other content"},
	} {
		links <- tt.link
		dir := lfs.Dir(t.TempDir())
		err := server.Download(t.Context(), dir, []lfs.Pointer{hello})
		if (err == nil) != (tt.fault == "") || !strings.Contains(fmt.Sprint(err), tt.fault) || dir.Has(hello) != (err == nil) {
			t.Errorf("%s: error = %v, want %q", tt.name, err, tt.fault)
		}
		var got []string
		for len(heard) > 0 {
			got = append(got, <-heard)
		}
		expect.Equal(t, tt.name, strings.Join(got, " "), tt.heard)
	}
}

func TestOnlyAnOutageIsWorthAnotherTry(t *testing.T) {
	for status, want := range map[int]error{200: lfs.ErrUnavailable, 401: lfs.ErrAccess, 404: lfs.ErrUnavailable, 507: lfs.ErrUnavailable, 429: nil, 503: nil} {
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<html>", status) }))
		err := lfs.Server{Link: lfs.Link{Href: web.URL}, Transport: web.Client().Transport}.Upload(t.Context(), lfs.Dir(t.TempDir()), []lfs.Pointer{hello}, "")
		web.Close()
		if err == nil || !errors.Is(errors.Unwrap(err), want) {
			t.Errorf("%d: error = %v, want %v", status, err, want)
		}
	}
}
