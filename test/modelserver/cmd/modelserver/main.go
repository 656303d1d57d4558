// Command modelserver serves scripted models over plain HTTP, for tests.
package main

import (
	"flag"
	"log"
	"net/http"
	"time"

	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func main() {
	address := flag.String("address", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	server := &http.Server{Addr: *address, Handler: modelserver.New(), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}
