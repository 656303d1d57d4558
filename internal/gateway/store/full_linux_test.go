package store

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// TestFullDisk runs itself again in a mount namespace of its own, on a small tmpfs.
func TestFullDisk(t *testing.T) {
	const dirVariable = "LANEKEEPER_TEST_SMALL_DISK"
	dir := os.Getenv(dirVariable)
	if dir == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestFullDisk$", "-test.v")
		child.Env = append(os.Environ(), dirVariable+"="+t.TempDir())
		child.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		out, err := child.CombinedOutput()
		if child.ProcessState == nil || strings.Contains(string(out), "--- SKIP") {
			t.Skipf("this needs a mount in a user namespace: %v\n%s", err, out)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}

	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=1m"); err != nil {
		t.Skip(err)
	}
	s := open(t, dir)
	most := strings.Repeat("x", 700<<10)
	if err := put(t, s, logKey, most); err != nil {
		t.Fatal(err)
	}
	if err := put(t, s, ArtifactKey("demo", "uid", "1/diff"), most); !errors.Is(err, ErrFull) {
		t.Errorf("got %v, want ErrFull", err)
	}
	if err := put(t, s, logKey, most); err != nil {
		t.Errorf("a repeat needs no room, but: %v", err)
	}
	if n := len(files(t, dir)); n != 1 {
		t.Errorf("%d files are left, want 1", n)
	}
}
