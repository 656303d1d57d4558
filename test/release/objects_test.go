package release

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract/authors"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// dropped are the fields that a later release left out on purpose. Each needs its line in CHANGELOG.md.
var dropped = []string{".status.artifacts.key", ".status.memory.key"}

// leaves maps the path of each value in an object's JSON to that value.
func leaves(t *testing.T, object any) map[string]any {
	t.Helper()
	data, err := json.Marshal(object)
	expect.NoError(t, err)
	var tree any
	expect.NoError(t, json.Unmarshal(data, &tree))
	found := map[string]any{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for name, child := range node {
				walk(path+"."+name, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			found[path] = node
		}
	}
	walk("", tree)
	return found
}

// expectWhole fails the test for each value of stored that opened lacks or has changed.
func expectWhole(t *testing.T, what string, stored, opened any) {
	t.Helper()
	want, got := leaves(t, stored), leaves(t, opened)
	for _, path := range slices.Sorted(maps.Keys(want)) {
		if got[path] != want[path] && !slices.Contains(dropped, path) {
			t.Errorf("%s: %s was stored as %v, and is now %v", what, path, want[path], got[path])
		}
	}
}

func expectTypeHolds[T any](t *testing.T, f Folder, resource string) {
	t.Helper()
	opened := Objects[T](t, f, resource)
	for i, stored := range Objects[map[string]any](t, f, resource) {
		expectWhole(t, fmt.Sprintf("%s[%d]", resource, i), stored, opened[i])
	}
}

func TestTheTypesHoldEveryField(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		expectTypeHolds[v1alpha1.AgentLane](t, f, "agentlanes")
		expectTypeHolds[v1alpha1.BackpressureContract](t, f, "backpressurecontracts")
		expectTypeHolds[v1alpha1.Evidence](t, f, "evidence")
	})
}

func TestEveryPhaseIsStored(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		var phases []v1alpha1.Phase
		for _, lane := range Objects[v1alpha1.AgentLane](t, f, "agentlanes") {
			phases = append(phases, lane.Status.Phase)
		}
		slices.Sort(phases)
		expect.Equal(t, "phases", slices.Compact(phases), []v1alpha1.Phase{
			"Acting", "Blocked", "Cancelled", "Failed", "Pending", "Planning", "Publishing", "Reviewing", "Succeeded", "Verifying",
		})
	})
}

func TestLedgersAndAuthorsAreReadWhole(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		for _, lane := range Objects[v1alpha1.AgentLane](t, f, "agentlanes") {
			ledger, err := decisions.Of(&lane)
			expect.NoError(t, err)
			expectWhole(t, "the ledger of "+lane.Name, json.RawMessage(lane.Annotations[v1alpha1.AnnotationLedger]), ledger)
		}
		for _, c := range Objects[v1alpha1.BackpressureContract](t, f, "backpressurecontracts") {
			expectWhole(t, "the authors of "+c.Name, json.RawMessage(c.Annotations[v1alpha1.AnnotationAuthors]), authors.Of(c.Annotations))
		}
	})
}

func TestSignedPoliciesVerify(t *testing.T) {
	Each(t, "testdata", func(t *testing.T, f Folder) {
		for _, c := range Objects[v1alpha1.BackpressureContract](t, f, "backpressurecontracts") {
			pins := signature.Parse(&corev1.ConfigMap{Data: map[string]string{c.Namespace: f.Read(t, PinsFile)}}, c.Namespace)
			if owner, err := pins.Verify(&c); owner == nil {
				t.Errorf("no pinned key has signed %s: %v", c.Name, err)
			}
			c.Spec.Policy = v1alpha1.Policy{}
			if _, err := pins.Verify(&c); err == nil {
				t.Errorf("%s verifies without its policy", c.Name)
			}
		}
	})
}
