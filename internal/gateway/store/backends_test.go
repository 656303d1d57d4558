package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"gocloud.dev/blob"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// backend returns an empty store, and a second writer's view of it.
type backend func(*testing.T) (s, other *Store)

func TestVolume(t *testing.T) {
	testBackend(t, func(t *testing.T) (*Store, *Store) {
		s := open(t, t.TempDir())
		return s, s
	})
}

func TestBucket(t *testing.T) {
	bucket := testenv.StartBucket(t)
	testBackend(t, func(t *testing.T) (*Store, *Store) {
		// Open's race takes SeaweedFS seconds, so it is left to the tests below.
		place := location{bucket: "lanekeeper", prefix: rand.Text() + "/", region: "local", endpoint: bucket.Endpoint}
		s, err := place.connect(t.Context())
		other, errOther := place.connect(t.Context())
		if err := errors.Join(err, errOther); err != nil {
			t.Fatal(err)
		}
		return s, other
	})
	t.Run("refused", func(t *testing.T) { testRefusedBuckets(t, bucket) })
	t.Run("conflict", func(t *testing.T) { testConflictIsRetried(t, bucket) })
}

func testBackend(t *testing.T, fresh backend) {
	for name, test := range map[string]func(*testing.T, backend){
		"put": testPut, "race": testRace, "list and delete": testListAndDelete, "copy": testCopy,
	} {
		t.Run(name, func(t *testing.T) { test(t, fresh) })
	}
}

// objects returns all that a store holds, blob or not.
func objects(t *testing.T, s *Store) map[string]string {
	t.Helper()
	found := map[string]string{}
	if err := s.each(t.Context(), "", func(o *blob.ListObject) error {
		data, err := s.bucket.ReadAll(t.Context(), o.Key)
		found[o.Key] = string(data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return found
}

func testPut(t *testing.T, fresh backend) {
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
			s, _ := fresh(t)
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
			if diff := cmp.Diff(want, objects(t, s)); diff != "" {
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

func testRace(t *testing.T, fresh backend) {
	const writers = 6
	s, other := fresh(t)
	content := func(i int) string { return fmt.Sprint("content ", i%3) }
	var begun, done sync.WaitGroup
	begun.Add(writers)
	errs := make([]error, writers)
	for i := range writers {
		done.Go(func() {
			body := io.MultiReader(barrier{&begun}, strings.NewReader(content(i)))
			errs[i] = []*Store{s, other}[i%2].Put(t.Context(), logKey, body, digest.Of([]byte(content(i))), 100)
		})
	}
	done.Wait()
	stored := objects(t, s)
	if len(stored) != 1 {
		t.Fatalf("objects: %v", stored)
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

func testListAndDelete(t *testing.T, fresh backend) {
	s, other := fresh(t)
	empty, gone := logKey.Dir().Join("empty"), logKey.Dir().Join("gone")
	if err := errors.Join(
		put(t, s, logKey, "one"), put(t, s, empty, ""), put(t, s, gone, "two"), put(t, s, ArtifactKey("demo", "uid", "10/log"), "three"),
		other.Delete(t.Context(), gone), other.Delete(t.Context(), gone),
	); err != nil {
		t.Fatal(err)
	}
	sizes, err := other.Sizes(t.Context(), logKey.Dir())
	if diff := cmp.Diff(map[Key]int64{logKey: 3, empty: 0}, sizes); err != nil || diff != "" {
		t.Error(err, diff)
	}
	namespaces, err := other.Namespaces(t.Context())
	if diff := cmp.Diff([]string{"demo"}, namespaces); err != nil || diff != "" {
		t.Error(err, diff)
	}
	entries, err := other.Entries(t.Context(), "demo")
	if err != nil || len(entries) != 3 || entries[0].Key != empty || entries[0].Written.IsZero() {
		t.Errorf("entries: got %v, %v", entries, err)
	}
	if _, _, err := s.Get(t.Context(), gone); !errors.Is(err, ErrNotFound) {
		t.Errorf("a deleted blob: got %v", err)
	}
	if err := errors.Join(put(t, s, empty, ""), put(t, s, gone, "again")); err != nil {
		t.Error(err)
	}
}

func testCopy(t *testing.T, fresh backend) {
	from := open(t, t.TempDir())
	if err := errors.Join(put(t, from, logKey, "one"), put(t, from, TenantsKey("demo").Join("uid"), "")); err != nil {
		t.Fatal(err)
	}
	to, _ := fresh(t)
	for range 2 {
		count, err := from.CopyTo(t.Context(), to)
		if diff := cmp.Diff(objects(t, from), objects(t, to)); count != 2 || err != nil || diff != "" {
			t.Error(count, err, diff)
		}
	}
	watch := WatchKey("demo", "list")
	if err := errors.Join(put(t, from, watch, "new"), put(t, to, watch, "old")); err != nil {
		t.Fatal(err)
	}
	if count, err := from.CopyTo(t.Context(), to); count != 2 || err != nil {
		t.Errorf("with a watch that has changed: copied %d, %v", count, err)
	}
	taken, _ := fresh(t)
	if err := put(t, taken, logKey, "two"); err != nil {
		t.Fatal(err)
	}
	if _, err := from.CopyTo(t.Context(), taken); !errors.Is(err, ErrConflict) {
		t.Errorf("over other bytes: got %v", err)
	}
}
