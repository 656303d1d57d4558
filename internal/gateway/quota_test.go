package gateway

import (
	"errors"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func openStore(t *testing.T) *store.Store {
	t.Helper()
	blobs, err := store.Open(t.Context(), "file://"+t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { blobs.Close() })
	return blobs
}

var smallRuns = Limits{RunBytes: 10, RunArtifacts: 3}

func TestQuota(t *testing.T) {
	q := newQuota(openStore(t), smallRuns)
	testQuota(t, q, q)
}

func TestQuotaOfTwoGateways(t *testing.T) {
	blobs, err := store.Open(t.Context(), testenv.StartBucket(t).URL(""))
	if err != nil {
		t.Fatal(err)
	}
	defer blobs.Close()
	testQuota(t, newQuota(blobs, smallRuns), newQuota(blobs, smallRuns))
}

// testQuota has one upload go through slow, and the rest through q.
func testQuota(t *testing.T, slow, q *quota) {
	blobs, limits := q.blobs, q.limits
	upload := func(name string, size int, fits bool) {
		t.Helper()
		key, content := store.ArtifactKey("demo", "uid", name), strings.Repeat("x", size)
		err := q.spend(t.Context(), key, int64(size), func() error {
			return blobs.Put(t.Context(), key, strings.NewReader(content), digest.Of([]byte(content)), int64(size))
		})
		if fits && err != nil || !fits && refusalFor(err).status != 413 {
			t.Errorf("%s of %d bytes: got %v", name, size, err)
		}
	}

	broken := errors.New("broken off")
	err := slow.spend(t.Context(), store.ArtifactKey("demo", "uid", "1/slow"), 6, func() error {
		upload("1/a", 5, false) // an upload under way holds its room
		upload("1/a", 4, true)
		upload("1/b", 1, false) // and one that ended meanwhile counts
		upload("2/a", 10, true)
		return broken
	})
	if !errors.Is(err, broken) {
		t.Fatal(err)
	}
	upload("1/b", 6, true) // the failed upload gave its room back
	if len(q.runs) != 0 {
		t.Errorf("idle runs are remembered: %v", q.runs)
	}

	q = newQuota(blobs, limits) // a restart
	upload("1/c", 1, false)
	upload("1/b", 6, true) // a repeat is free
	upload("1/c", 0, true)
	upload("1/d", 0, false)
}
