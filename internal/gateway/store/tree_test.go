package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestDeletingLeavesNoDirectoryAndDisturbsNoUpload(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	var writers errgroup.Group
	for i := range 4 {
		writers.Go(func() (err error) {
			key := ArtifactKey("demo", "uid", fmt.Sprint("1/", i))
			for range 25 {
				_, errList := s.Entries(t.Context(), "demo")
				err = errors.Join(err, errList, put(t, s, key, "x"), s.Delete(t.Context(), key))
			}
			return err
		})
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(filepath.Join(dir, formatVersion)); err != nil || len(left) > 0 {
		t.Errorf("left are %v, %v", left, err)
	}
}

func TestADirectoryThatCannotBeReadIsNotEmpty(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	// A link to itself cannot be read, even by root.
	records := filepath.Join(dir, string(Audit.dir("demo")))
	if err := errors.Join(os.MkdirAll(filepath.Dir(records), 0o700), os.Symlink("demo", records)); err != nil {
		t.Fatal(err)
	}
	if entries, err := s.Entries(t.Context(), "demo"); err == nil || !strings.Contains(err.Error(), "audit/demo") {
		t.Errorf("got %v, %v", entries, err)
	}
}
