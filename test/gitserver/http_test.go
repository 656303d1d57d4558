package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// Past http.postBuffer, which is 1 MiB, git sends a push as a stream of unknown length.
func TestLargePushesOverHTTP2(t *testing.T) {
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

	shell.Run(t, root, `git init -q --bare --template= shop.git; git init -q --template= clone; cd clone
		for size in 1000 900000 1100000 3000000 20000000 2000000 2000000 2000000; do
			head -c $size /dev/urandom >data; git add data; git commit -qm $size
			echo $size >&2; git -c http.sslVerify=false push -q "$1" HEAD:refs/heads/main
			test "$(git rev-parse HEAD)" = "$(git -C ../shop.git rev-parse main)"
		done`, strings.Replace(server.URL, "//", "//writer:write@", 1)+"/shop.git")
}
