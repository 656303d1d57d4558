package retention

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const day = 24 * time.Hour

var now = time.Date(2030, time.March, 20, 12, 0, 0, 0, time.UTC)

func TestDue(t *testing.T) {
	var (
		log      = store.ArtifactKey("shop", "uid", "3/test.log")
		journal  = store.ArtifactKey("shop", "uid", "3/journal-0")
		copied   = store.DossierKey("shop", "uid").Join("lanes", "7")
		evidence = store.DossierKey("shop", "uid").Join("evidence", "e")
		snapshot = store.SnapshotKey("shop", "repository", protocol.SnapshotName("base", "history"))
		record   = store.RecordsKey("shop", "tenant", "fix").Join("id")
		index    = store.CommitKey("shop", "tenant", "commit").Join("fix", "id")
		tenant   = store.TenantsKey("shop").Join("tenant")
		memory   = store.MemoryKey("shop", "g").Join("records", "mem-1.record")
		mark     = store.MemoryKey("shop", "g").Join("records", "mem-2.forgotten")
		known    = store.MemoryKey("shop", "g").Join("lanes", "uid")
		unknown  = store.MemoryKey("shop", "g").Join("later", "layout")
		watch    = store.WatchKey("shop", protocol.CallList)
	)
	type keys = []store.Key
	all := keys{log, journal, copied, evidence, snapshot, record, index, tenant, memory, mark, known, unknown}
	swept := keys{log, record, index, tenant, memory, mark}
	short, long := Periods{10 * day, 10 * day, 10 * day}, Periods{11 * day, 11 * day, 11 * day}

	// Everything is ten days old.
	for name, c := range map[string]struct {
		blobs             keys
		keep              Periods
		live, noNamespace bool
		reopened          bool
		garbage           keys
		unsealed          bool
	}{
		"a lane holds all that is its own":        {blobs: all, live: true, keep: Periods{Artifacts: day, Records: day}},
		"a deleted lane":                          {blobs: all, garbage: keys{snapshot, evidence, copied, journal, known}},
		"by default nothing expires":              {blobs: swept},
		"nor a day early":                         {blobs: swept, keep: long},
		"cited artifacts expire":                  {blobs: swept, keep: Periods{Artifacts: 10 * day}, garbage: keys{log}},
		"a record takes its index and logs":       {blobs: swept, keep: Periods{Records: 10 * day, Artifacts: 99 * day}, garbage: keys{index, record, log}},
		"a record waits for its copies to go":     {blobs: keys{record, copied}, keep: short, garbage: keys{copied}},
		"memory expires, but not its marks":       {blobs: swept, keep: Periods{Memory: 10 * day}, garbage: keys{memory}},
		"records and logs outlive a namespace":    {blobs: swept, noNamespace: true, garbage: keys{memory, mark}},
		"a lane with no record is to be sealed":   {blobs: keys{log, journal, copied, evidence}, keep: short, unsealed: true},
		"so is one that went on after its record": {blobs: keys{log, journal, copied, record}, reopened: true, keep: short, unsealed: true},
		"a probe has no copies and no record":     {blobs: keys{log}, garbage: keys{log}},
		"copies that nothing can be made from":    {blobs: keys{evidence}, garbage: keys{evidence}},
		"an index without its record":             {blobs: keys{index, tenant}, garbage: keys{index}},
		"a tenant that can have no record":        {blobs: keys{tenant}, noNamespace: true, garbage: keys{tenant}},
		"a tenant whose record is on its way":     {blobs: keys{tenant, copied}, noNamespace: true, unsealed: true},
		"a watch that nobody renews":              {blobs: keys{watch}, live: true, garbage: keys{watch}},
		"what a later release stored":             {blobs: keys{unknown}, keep: short, noNamespace: true},
	} {
		t.Run(name, func(t *testing.T) {
			then := now.Add(-10 * day)
			w := Workspace{Exists: !c.noNamespace, Records: map[store.Key]Record{},
				Lanes: Lanes{UIDs: map[types.UID]bool{"uid": c.live}, Bases: map[string]bool{"base": c.live}}}
			if w.Endings = map[types.UID]string{"uid": "id"}; c.reopened {
				w.Endings["uid"] = "later"
			}
			for _, key := range c.blobs {
				blob := store.Entry{Key: key, Area: store.Area(strings.Split(string(key), "/")[1]), Written: then}
				if w.Blobs = append(w.Blobs, blob); IsRecord(blob) {
					w.Records[key] = Record{Lane: "uid", Sealed: then, Cites: keys{log}}
				}
			}
			found := Due(w, c.keep, now)
			var garbage keys
			for _, blob := range found.Garbage {
				garbage = append(garbage, blob.Key)
			}
			if diff := cmp.Diff(c.garbage, garbage); diff != "" {
				t.Errorf("garbage (-want +got):\n%s", diff)
			}
			if got := len(found.Unsealed) > 0; got != c.unsealed {
				t.Errorf("unsealed: got %v, want %v", got, c.unsealed)
			}
		})
	}
}

func TestAWatchThatIsRenewedStays(t *testing.T) {
	blob := store.Entry{Key: store.WatchKey("shop", protocol.CallList), Area: store.Watches, Written: now.Add(-time.Minute)}
	if found := Due(Workspace{Blobs: []store.Entry{blob}, Exists: true}, Periods{}, now); len(found.Garbage) > 0 {
		t.Errorf("garbage: %v", found.Garbage)
	}
}
