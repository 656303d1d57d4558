package store

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// intercepted returns the bucket behind a proxy, where answer may take a request for itself.
func intercepted(t *testing.T, bucket testenv.Bucket, answer func(http.ResponseWriter, *http.Request) bool) testenv.Bucket {
	target, err := url.Parse(bucket.Endpoint)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !answer(w, r) {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return testenv.Bucket{Endpoint: server.URL}
}

func testRefusedBuckets(t *testing.T, bucket testenv.Bucket) {
	refused := func(address, want string) {
		t.Helper()
		if _, err := Open(t.Context(), address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
	for _, address := range []string{
		bucket.URL("a") + "&regoin=local", "s3://lanekeeper?endpoint=" + bucket.Endpoint, strings.Replace(bucket.URL("a"), "//", "//key:secret@", 1),
	} {
		refused(address, bucketExample)
	}

	acceptsEveryWrite := func(_ http.ResponseWriter, r *http.Request) bool { return r.Method == http.MethodPut }
	refused(intercepted(t, bucket, acceptsEveryWrite).URL("a"), errOverwrites.Error())
	refused(intercepted(t, bucket, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodGet {
			fmt.Fprint(w, "<ListBucketResult/>")
		}
		return r.Method == http.MethodGet
	}).URL("a"), "consistent listings")

	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	refused(bucket.URL("a"), "credentials")
}

// AWS answers 409 to a write that meets another. SeaweedFS never does.
func testConflictIsRetried(t *testing.T, bucket testenv.Bucket) {
	var met atomic.Bool
	s := openURL(t, intercepted(t, bucket, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPut || !strings.HasSuffix(r.URL.Path, logKey.object()) || met.Swap(true) {
			return false
		}
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(http.StatusConflict)
		fmt.Fprint(w, "<Error><Code>ConditionalRequestConflict</Code></Error>")
		return true
	}).URL("conflict"))
	if err := put(t, s, logKey, "one"); err != nil || !met.Load() || !maps.Equal(objects(t, s), map[string]string{logKey.object(): "one"}) {
		t.Errorf("got %v, with %v stored", err, objects(t, s))
	}
}
