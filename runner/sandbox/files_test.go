package sandbox

import (
	"errors"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFiles(t *testing.T) {
	near, far := net.Pipe()
	defer near.Close()
	server, dir := rpc.NewServer(), t.TempDir()
	at := func(path string) string { return filepath.Join(dir, path) }
	err := errors.Join(server.Register(&Executor{}), syscall.Mkfifo(at("pipe"), 0o644))
	for _, path := range []string{".git/a.xml", "a.xml", "out/b.xml", "out/deep/c.xml", "out/d.txt"} {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(at(path)), 0o755), os.WriteFile(at(path), []byte("text"), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	go server.ServeConn(far)
	s := &Sandbox{client: rpc.NewClient(near)}
	find := func(patterns ...string) string { return fmt.Sprint(s.Find(t.Context(), Search{dir, patterns})) }
	read := func(path string, limit int) string {
		data, err := s.ReadWhole(t.Context(), Whole{at(path), limit})
		return fmt.Sprintf("%q %v", data, err)
	}
	for _, tt := range []struct{ got, want string }{
		{find("**/*.xml", "a.xml"), "[a.xml out/b.xml out/deep/c.xml] <nil>"},
		{find("out/*.xml"), "[out/b.xml] <nil>"},
		{find("out/d*.txt"), "[out/d.txt] <nil>"},
		{find("out/deep"), "[out/deep/c.xml] <nil>"},
		{find("none/*.xml"), "[] <nil>"},
		{read("a.xml", 4), `"text" <nil>`},
		{read("a.xml", 3), `"" it has 4 bytes, and there is room for 3`},
		{read("pipe", 4), `"" it is not a regular file`},
		{fmt.Sprint(s.Remove(t.Context(), []string{at("none"), at("a.xml")})), "<nil>"},
		{read("a.xml", 4), `"" the command did not write it`},
		{fmt.Sprint(s.Remove(t.Context(), []string{at("out")})), "remove " + at("out") + ": directory not empty"},
	} {
		if diff := cmp.Diff(tt.want, tt.got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
