package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// Past http.postBuffer, which is 1 MiB, git sends a push as a stream of unknown length.
func TestLargePushesOverHTTP2(t *testing.T) {
	testenv.Slow(t, "pushes 18 MB")
	root := t.TempDir()
	handler, err := newHTTPHandler(root, fstest.MapFS{"reader.password": {Data: []byte("read")}, "writer.password": {Data: []byte("write")}})
	expect.NoError(t, err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor != 2 {
			t.Errorf("the request is %s", r.Proto)
		}
		handler.ServeHTTP(w, r)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()

	const push = `cd clone; head -c 9000000 /dev/urandom >data; git add data; git commit -qm data; git -c http.sslVerify=false push -q "$1" HEAD:refs/heads/main 2>&1`
	url := strings.Replace(server.URL, "//", "//writer:write@", 1) + "/shop.git"
	shell.Run(t, root, "git init -q --bare --template= shop.git; git init -q --template= clone\n"+push, url)

	said := shell.Run(t, root, "git -C shop.git config receive.maxInputSize 100k\n"+push+" || true", url)
	if !strings.Contains(said, "pack exceeds maximum allowed size") {
		t.Errorf("a push that git refuses half-way does not say why:\n%s", said)
	}
}
