package cli

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestNamesInABatch(t *testing.T) {
	const host = "https://git.example.com/"
	long := strings.Repeat("Long_name.", 20)
	b := batch{repositories: []string{host + "a/shop.git", host + "b/shop", host + long + "1", host + long + "2", host + "_", host + "x.lock", "no address"}}
	seen := map[string]bool{}
	for _, model := range []v1alpha1.AgentLane{
		{ObjectMeta: metav1.ObjectMeta{GenerateName: "fix-"}, Spec: v1alpha1.LaneSpec{Brief: "Fix."}},
		{ObjectMeta: metav1.ObjectMeta{GenerateName: "fix-"}, Spec: v1alpha1.LaneSpec{Brief: "Fix.", Ref: "v1"}},
		{ObjectMeta: metav1.ObjectMeta{Name: long[:61] + "1"}},
		{ObjectMeta: metav1.ObjectMeta{Name: long[:61] + "2"}},
	} {
		_, lanes, err := b.lanes(&model)
		expect.NoError(t, err)
		for _, lane := range lanes {
			seen[lane.Name] = true
			expect.Alike(t, "faults of "+lane.Name, validation.IsDNS1123Label(lane.Name), nil)
		}
	}
	expect.Alike(t, "different names", len(seen), 4*len(b.repositories))
	// A plugin that named it otherwise would start a batch a second time.
	if !seen["fix-shop-0bcb0335"] {
		t.Errorf("the names have changed: %v", seen)
	}
}
