package vault

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var (
	now     = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	demo    = Owner{Namespace: "demo", UID: "one", Master: bytes.Repeat([]byte{1}, 32)}
	records = []memory.Record{
		{ID: "a", Text: "No global caches", Closed: now},
		{ID: "b", Text: "Prices are in cents", Closed: now.Add(-time.Hour)},
	}
)

// disk is a store that holds the records, with a vector for "a".
type disk struct {
	*testing.T
	dir   string
	blobs *store.Store
}

func newDisk(t *testing.T) *disk {
	d := &disk{T: t, dir: t.TempDir()}
	var err error
	d.blobs, err = store.Open(t.Context(), "file://"+d.dir)
	expect.NoError(d, err)
	t.Cleanup(func() { d.blobs.Close() })
	w := d.restart(demo)
	expect.NoError(d, w.Remember(t.Context(), "lane", records))
	expect.NoError(d, w.Embed(t.Context(), "m", map[string]memory.Vector{"a": {1, 2}, "../unknown": {1, 2}}))
	return d
}

// restart reads a workspace as a new process would.
func (d *disk) restart(owner Owner) (workspace *Workspace) {
	expect.NoError(d, New(d.blobs, logr.Discard()).With(d.Context(), owner, func(w *Workspace) error {
		workspace = w
		return nil
	}))
	return workspace
}

func (d *disk) expect(records []memory.Record, want ...string) {
	d.Helper()
	var got []string
	for _, r := range records {
		got = append(got, r.ID)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		d.Errorf("(-want +got):\n%s", diff)
	}
}

func (d *disk) files(prefix string) (paths []string) {
	expect.NoError(d, filepath.WalkDir(d.dir, func(path string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && strings.HasPrefix(e.Name(), prefix) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestSurvivesRestart(t *testing.T) {
	d := newDisk(t)
	w := d.restart(demo)
	d.expect(w.Records(), "a", "b")
	d.expect(w.Unembedded("m", 5), "b")
	d.expect(w.Unembedded("other", 1), "a")
	found, err := w.Search(t.Context(), protocol.MemoryQuery{Days: 1, Model: "m", Vector: []float32{1, 2}}, now)
	expect.NoError(d, err)
	d.expect(found, "a")
}

func TestOnlyItsOwnKeyReads(t *testing.T) {
	d := newDisk(t)
	original := d.files("a.record")[0]
	data, err := os.ReadFile(original)
	expect.NoError(d, err)
	if bytes.Contains(data, []byte("global")) {
		t.Error("the record is stored in the clear")
	}
	own := d.restart(demo)
	for _, stranger := range []Owner{{"other", "one", demo.Master}, {"demo", "two", demo.Master}, {"demo", "one", make([]byte, 32)}} {
		w := d.restart(stranger)
		d.expect(w.Records())
		if _, err := w.files.get(t.Context(), own.key("a", partRecord)); err == nil {
			t.Errorf("%v decrypts the record", stranger)
		}
	}
	// A blob under another's name is damage, which costs that record alone.
	expect.NoError(d, os.Rename(d.files("b.record")[0], original))
	d.expect(d.restart(demo).Records())
}

func TestForget(t *testing.T) {
	d := newDisk(t)
	w := d.restart(demo)
	expect.NoError(d, w.Forget(t.Context(), []string{"a", "../unknown"}))
	if left := d.files("a."); len(left) != 1 || !strings.Contains(left[0], partForgotten) {
		t.Errorf("left in the store: %v", left)
	}
	for _, w := range []*Workspace{w, d.restart(demo)} {
		expect.NoError(d, w.Remember(t.Context(), "lane", append(slices.Clone(records), memory.Record{ID: "late"})))
		expect.NoError(d, os.Remove(d.files("lane")[0])) // as if the process had died before it was done
		expect.NoError(d, w.Remember(t.Context(), "lane", records))
		d.expect(w.Records(), "b")
	}
}

func TestInterruptedForgetIsFinished(t *testing.T) {
	d := newDisk(t)
	expect.NoError(d, d.restart(demo).write(t.Context(), "a", partForgotten, nil))
	d.expect(d.restart(demo).Records(), "b")
	if left := d.files("a."); len(left) != 1 {
		t.Errorf("left in the store: %v", left)
	}
}

func TestOldestGivesWay(t *testing.T) {
	d := newDisk(t)
	w := d.restart(demo)
	w.limit = 2
	expect.NoError(d, w.Remember(t.Context(), "next", []memory.Record{{ID: "c", Closed: now.Add(time.Hour)}}))
	d.expect(d.restart(demo).Records(), "c", "a")
}
