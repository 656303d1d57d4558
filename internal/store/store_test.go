package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

var logKey = ArtifactKey("demo", "uid", "1/log")

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), "file://"+dir)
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

func TestPut(t *testing.T) {
	broken := errors.New("connection reset")
	for _, tc := range []struct {
		name, before string
		content      io.Reader
		digestOf     string
		err          error
		after        string
	}{
		{name: "at the limit", content: strings.NewReader("12345"), digestOf: "12345", after: "12345"},
		{name: "over the limit", content: strings.NewReader("123456"), digestOf: "123456", err: ErrTooLarge},
		{name: "wrong digest", content: strings.NewReader("one"), digestOf: "two", err: ErrDigest},
		{name: "broken off", content: io.MultiReader(strings.NewReader("one"), iotest.ErrReader(broken)), digestOf: "one", err: broken},
		{name: "the same again", before: "one", content: strings.NewReader("one"), digestOf: "one", after: "one"},
		{name: "other bytes", before: "one", content: strings.NewReader("two"), digestOf: "two", err: ErrConflict, after: "one"},
		{name: "other bytes under the stored digest", before: "one", content: strings.NewReader("two"), digestOf: "one", err: ErrDigest, after: "one"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			dir := t.TempDir()
			s := open(t, dir)
			t.Setenv("TMPDIR", filepath.Join(dir, "absent")) // the gateway cannot use it
			if tc.before != "" {
				if err := put(t, s, logKey, tc.before); err != nil {
					t.Fatal(err)
				}
			}
			if err := s.Put(t.Context(), logKey, tc.content, digest.Of([]byte(tc.digestOf)), 5); !errors.Is(err, tc.err) {
				t.Errorf("got %v, want %v", err, tc.err)
			}
			want := map[string]string{}
			if tc.after != "" {
				want["v1/artifacts/demo/uid/1/log.blob"] = tc.after
			}
			if diff := cmp.Diff(want, files(t, dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// barrier is an empty reader that waits until every upload has begun.
type barrier struct{ *sync.WaitGroup }

func (b barrier) Read([]byte) (int, error) {
	b.Done()
	b.Wait()
	return 0, io.EOF
}

func TestConcurrentPutsAgreeOnOneContent(t *testing.T) {
	const writers = 12
	dir := t.TempDir()
	s := open(t, dir)
	content := func(i int) string { return fmt.Sprint("content ", i%3) }
	var begun, done sync.WaitGroup
	begun.Add(writers)
	errs := make([]error, writers)
	for i := range writers {
		done.Go(func() {
			body := io.MultiReader(barrier{&begun}, strings.NewReader(content(i)))
			errs[i] = s.Put(t.Context(), logKey, body, digest.Of([]byte(content(i))), 100)
		})
	}
	done.Wait()
	stored := files(t, dir)
	if len(stored) != 1 {
		t.Fatalf("files: %v", stored)
	}
	for i, err := range errs {
		want := ErrConflict
		if content(i) == stored[logKey.object()] {
			want = nil
		}
		if !errors.Is(err, want) {
			t.Errorf("writer of %q got %v, with %v stored", content(i), err, stored)
		}
	}
}

func TestReopen(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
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
