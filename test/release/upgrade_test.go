package release

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/audit/snapshots"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// moved says where in the status a field of the first bookkeeping is now. The others stay.
var moved = map[string]string{
	"sequence": "sequence", "decisions": "observedDecisions", "inventory": "inventory", "seats": "committee",
	"baselines": "baselines", "account": "account", "phaseSince": "phaseSince", "waitSince": "waitSince",
	"renewedAtAttempts": "renewal.attempts", "renewedAtUsage": "renewal.usage",
	"slot": "queue.slot", "ticket": "queue.ticket", "day": "queue.day", "costOnDay": "queue.costOnDay", "grant": "queue.grant",
}

func TestUpgradingALaneLosesNothing(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		for _, lane := range Objects[v1alpha1.AgentLane](t, f, "agentlanes") {
			upgraded := gate.Upgrade(&lane)
			expect.Equal(t, "a second upgrade", gate.Upgrade(upgraded), upgraded)
			var books map[string]any
			if lane.Status.Bookkeeping != nil {
				expect.NoError(t, json.Unmarshal(lane.Status.Bookkeeping.Raw, &books))
			}
			got := leaves(t, upgraded.Status)
			for name, value := range books {
				if name == "resumePhase" {
					name, value = "stage", cmp.Or(map[any]string{"Planning": "Planning", "Acting": "Working"}[value], "Proving")
				}
				for path, want := range leaves(t, value) {
					if path = "." + cmp.Or(moved[name], "bookkeeping."+name) + path; got[path] != want {
						t.Errorf("%s: %s should be %v, and is %v", lane.Name, path, want, got[path])
					}
				}
			}
			lane.Status.Bookkeeping = nil
			expectWhole(t, lane.Name, lane, upgraded)
		}
	})
}

func TestStoredDigestsStillMatch(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		contracts := Objects[v1alpha1.BackpressureContract](t, f, "backpressurecontracts")
		evidence := Objects[v1alpha1.Evidence](t, f, "evidence")
		seen := map[string]bool{}
		for _, stored := range Objects[v1alpha1.AgentLane](t, f, "agentlanes") {
			lane := gate.Upgrade(&stored)
			if lane.Status.Phase.Final() || lane.Status.Revision == "" {
				continue
			}
			terms, err := contract.Resolve(lane, contracts)
			expect.NoError(t, err)
			security, report := terms.Scans(lane.Spec, cmp.Or(lane.Status.Account, &v1alpha1.Artifact{}).Digest)
			now := map[string]string{"policy": terms.PolicyDefinition(lane.Spec, nil)}
			if strings.HasSuffix(t.Name(), "/5dbc2a6") {
				// Its policy did not look at what a change does to the tests, so each lane in flight is judged again.
				// Without the commands, which are new in the digest, the digest is as it was.
				current := now["policy"]
				now["policy"] = withoutCommands(terms).PolicyDefinition(lane.Spec, nil)
				expect.Equal(t, "policy is stale", current != now["policy"], true)
			}
			for _, check := range append(terms.Commands(), security, report) {
				now[check.Name] = check.Definition
			}
			for _, e := range evidence {
				cited := slices.ContainsFunc(lane.Status.Requirements, func(q v1alpha1.Requirement) bool { return q.Evidence == e.Name })
				if want, known := now[e.Spec.Check]; known && cited {
					seen[e.Spec.Check] = true
					expect.Equal(t, e.Name, want, e.Spec.Inputs.Definition)
				}
			}
			for _, seat := range lane.Status.Committee {
				member, _ := terms.Member(seat.Member)
				seen["seat"] = true
				expect.Equal(t, "the seat of "+lane.Name, terms.MemberDefinition(lane.Spec, member, 0), seat.Definition)
			}
		}
		expect.Equal(t, "compared", seen, map[string]bool{"policy": true, "lint": true, "layers": true, "test": true, "scan/security": true, "scan/report": true, "seat": true})
	})
}

// A lane that the release sealed must not get a second record, nor another verdict, from its old copies.
func TestOldCopiesMakeTheSameRecord(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		dir, ctx := t.TempDir(), t.Context()
		shell.Run(t, dir, `tar -xzf "$1"`, f.Path(StoreFile))
		blobs, err := store.Open(ctx, "file://"+dir)
		expect.NoError(t, err)
		defer blobs.Close()
		records := archive.Archive{Blobs: blobs}
		var sealed []string
		for _, lane := range Objects[v1alpha1.AgentLane](t, f, "agentlanes") {
			tenants, err := records.Tenants(ctx, lane.Namespace)
			expect.NoError(t, err)
			found, err := records.ByLane(ctx, lane.Namespace, tenants, lane.Name)
			if expect.NoError(t, err); len(found) == 0 {
				continue
			}
			envelope, err := records.Get(ctx, lane.Namespace, found[0])
			expect.NoError(t, err)
			old, err := audit.Peek(envelope)
			expect.NoError(t, err)
			copies, err := snapshots.Of(blobs, lane.Namespace, lane.UID).Read(ctx)
			expect.NoError(t, err)
			again := audit.Compose(copies.Input(copies.States[len(copies.States)-1], time.Time{})).Predicate
			expect.Equal(t, lane.Name+": IDs", []string{old.ID(), again.ID()}, []string{found[0].ID, found[0].ID})
			expect.Equal(t, lane.Name+": outcome", again.Outcome, old.Outcome)
			expect.Equal(t, lane.Name+": gaps", again.Gaps, old.Gaps)
			expect.Equal(t, lane.Name+": artifacts", again.Artifacts, old.Artifacts)
			expect.Equal(t, lane.Name+": sealed", gate.Sealed(&lane), true)
			sealed = append(sealed, lane.Name)
		}
		if !slices.Contains(sealed, "bypassed") {
			t.Errorf("only %v have records", sealed)
		}
	})
}

func withoutCommands(terms contract.Terms) contract.Terms {
	terms.Contract = terms.Contract.DeepCopy()
	spec := &terms.Contract.Spec
	spec.Setup, spec.Env = nil, nil
	for i := range spec.Checks {
		spec.Checks[i].Command, spec.Checks[i].Env = nil, nil
	}
	return terms
}
