package vault

import (
	"testing"
	"time"

	"github.com/go-logr/logr"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func TestTwoGatewaysSeeEachOthersChanges(t *testing.T) {
	ctx, d := t.Context(), &disk{T: t}
	blobs, err := store.Open(ctx, testenv.StartBucket(t).URL(""))
	expect.NoError(d, err)
	defer blobs.Close()
	writer, reader := New(blobs, logr.Discard()), New(blobs, logr.Discard())
	after := func(change func(*Workspace) error, all, byMeaning []string) {
		t.Helper()
		expect.NoError(d, writer.With(ctx, demo, change))
		expect.NoError(d, reader.With(ctx, demo, func(w *Workspace) error {
			found, err := w.Search(ctx, protocol.MemoryQuery{Days: 1, Model: "m", Vector: []float32{1, 2}}, now)
			d.expect(w.Records(), all...)
			d.expect(found, byMeaning...)
			return err
		}))
	}
	after(func(*Workspace) error { return nil }, nil, nil)
	after(func(w *Workspace) error { return w.Remember(ctx, "lane", records) }, []string{"a", "b"}, nil)
	after(func(w *Workspace) error { return w.Embed(ctx, "m", map[string]memory.Vector{"a": {1, 2}}) }, []string{"a", "b"}, []string{"a"})
	after(func(w *Workspace) error { return w.Forget(ctx, []string{"a"}) }, []string{"b"}, nil)
	after(func(w *Workspace) error {
		w.limit = 1
		return w.Remember(ctx, "next", []memory.Record{{ID: "c", Closed: now.Add(time.Hour)}})
	}, []string{"c"}, nil)
}
