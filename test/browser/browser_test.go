package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestFaultsAreSeen(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "style-src 'none'")
		fmt.Fprint(w, `<!doctype html><p style="color: red">shown</p><script>console.error("logged"); alert("asked"); throw new Error("thrown")</script>`)
	}))
	t.Cleanup(site.Close)
	b := Start(t).Open(site.URL).Await("p", "shown")
	for _, want := range []string{"Content Security Policy", "logged", "asked", "thrown"} {
		for deadline := time.Now().Add(patience); !strings.Contains(fmt.Sprint(b.Faults()), want); time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("want %q in %q", want, b.Faults())
			}
		}
		b.Tolerate(want)
	}
}

func TestOnLoopback(t *testing.T) {
	for address, want := range map[string]bool{
		"http://127.0.0.1:80/": true, "http://localhost/": true, "data:,": true,
		"https://cdn.example.com/": false, "http://127.0.0.1.example.com/": false,
	} {
		if got := onLoopback(address); got != want {
			t.Errorf("%s: got %t", address, got)
		}
	}
}
