package protocol

import (
	"strings"
	"testing"
)

func TestParseQuery(t *testing.T) {
	for _, want := range []Query{
		ArtifactQuery{Lane: Lane{Namespace: "demo", Name: "fix.v2", UID: "0a-1b"}, Name: "2/" + JournalNewest},
		MemoryListing{Namespace: "demo"},
		MemoryListing{Namespace: "demo", Contract: strings.Repeat("c", 253)},
		AuditQuery{Namespace: "demo", Tenant: TenantAll, Commit: strings.Repeat("a", 40)},
		AuditQuery{Namespace: "demo", Tenant: TenantCurrent, Lane: "fix", Record: "1-2", Artifact: "2/test.log"},
	} {
		if got, err := ParseQuery(want.Path()); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", want.Path(), got, err)
		}
	}
	lane := Lane{Namespace: "demo", Name: "fix", UID: "0a"}
	for _, path := range []string{
		"", ArtifactsPath + "demo/fix/1/log", ArtifactsPath + "demo/fix/0a/1/..", ArtifactsPath + "demo/fix/0a/1/../../0b/1/log",
		ArtifactsPath + "demo/../0a/1/log", ArtifactsPath + "demo/fix/0a/1/log\n", MemoryPath, MemoryPath + "demo/", MemoryPath + "demo/..",
		lane.SnapshotPath(strings.Repeat("a", 40)), lane.SealingPath(CallSeal), lane.CallPath(CallRemember),
	} {
		if got, err := ParseQuery(path); err == nil {
			t.Errorf("%q was read as %+v", path, got)
		}
	}
}
