package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

var logKey = ArtifactKey("demo", "uid", "1/log")

func open(t *testing.T, dir string) *Store {
	t.Helper()
	return openURL(t, "file://"+dir)
}

func openURL(t *testing.T, address string) *Store {
	t.Helper()
	s, err := Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func put(t *testing.T, s *Store, key Key, content string) error {
	return s.Put(t.Context(), key, strings.NewReader(content), digest.Of([]byte(content)), int64(len(content)))
}

// files returns the content of every file below dir.
func files(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestReopen(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	t.Setenv("TMPDIR", filepath.Join(dir, "absent")) // a gateway on a volume has none
	want := map[Key]int64{}
	for _, name := range []string{"1/log", "1/log.attrs", "1/log.blob.18c.tmp", "10/log"} {
		key := ArtifactKey("demo", "uid", name)
		if err := put(t, s, key, name); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(name, "1/") {
			want[key] = int64(len(name))
		}
	}
	before := files(t, dir)
	// A writer that is never closed is what a killed process leaves.
	w, err := s.bucket.NewWriter(t.Context(), ArtifactKey("demo", "uid", "1/diff").object(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.Write(make([]byte, 4096)); err != nil || len(files(t, dir)) != len(before)+1 {
		t.Fatalf("no unfinished upload was left: %v", err)
	}
	sizes, err := s.Sizes(t.Context(), logKey.Dir())
	if diff := cmp.Diff(want, sizes); err != nil || diff != "" {
		t.Error(err, diff)
	}

	s = open(t, dir)
	if diff := cmp.Diff(before, files(t, dir)); diff != "" {
		t.Error(diff)
	}
	if _, _, err := s.Get(t.Context(), ArtifactKey("demo", "uid", "1/diff")); !errors.Is(err, ErrNotFound) {
		t.Errorf("the unfinished upload: got %v", err)
	}
}

func TestOpenRefusesOtherURLs(t *testing.T) {
	dir := t.TempDir()
	for _, address := range []string{"", dir, "mem://", "file://relative" + dir, "file://" + dir + "?metadata="} {
		if _, err := Open(t.Context(), address); err == nil || !strings.Contains(err.Error(), DefaultURL) {
			t.Errorf("%q: got %v", address, err)
		}
	}
}
