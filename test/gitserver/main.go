// Command gitserver is a test fixture that serves bare repositories over HTTPS
// and SSH, with the real git programs behind both. Its HTTPS port also serves
// the stand-in forges of package forgeserver.
package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

func main() {
	root := flag.String("root", "/srv/git", "directory of the NAME.git repositories")
	secrets := flag.String("secrets", "/etc/gitserver", "directory of keys and passwords")
	flag.Parse()
	log.Fatal(run(*root, *secrets))
}

func run(root, secrets string) error {
	files := os.DirFS(secrets)
	handler, err := newHTTPHandler(root, files)
	if err != nil {
		return err
	}
	sshServer, err := newSSHServer(root, files)
	if err != nil {
		return err
	}
	// Opened before the HTTPS port, which the startup probe watches.
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", ":2222")
	if err != nil {
		return err
	}
	httpServer := &http.Server{Addr: ":8443", Handler: handler, ReadHeaderTimeout: 10 * time.Second}

	failed := make(chan error)
	go func() { failed <- sshServer.serve(listener) }()
	go func() {
		failed <- httpServer.ListenAndServeTLS(filepath.Join(secrets, "tls.crt"), filepath.Join(secrets, "tls.key"))
	}()
	return <-failed
}

// readSecret refuses an empty file, which as a password would let anyone in.
func readSecret(secrets fs.FS, name string) ([]byte, error) {
	value, err := fs.ReadFile(secrets, name)
	if err == nil && len(value) == 0 {
		err = fmt.Errorf("the secret %s is empty", name)
	}
	return value, err
}
