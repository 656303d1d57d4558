package gateway

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestALaneReadsOfEarlierOnesOnlyWhatItsStatusNames(t *testing.T) {
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{UID: "own"}}
	lane.Status.Continuation = v1alpha1.Continuation{Change: &v1alpha1.Artifact{Name: "4/change.bundle"}, Lanes: []v1alpha1.EarlierLane{
		{UID: "first", Report: &v1alpha1.Artifact{Name: "2/report.md"}}, {UID: "second", Report: &v1alpha1.Artifact{Name: "../other/2/report.md"}},
	}}
	for name, want := range map[string]string{
		protocol.EarlierLaneReport(0): "first 2/report.md",
		protocol.EarlierLaneReport(1): "own 0/earlier-1.md",
		protocol.EarlierLaneReport(2): "own 0/earlier-2.md",
		protocol.EarlierChange:        "second 4/change.bundle",
		"2/report.md":                 "own 2/report.md",
	} {
		owner, stored := locate(lane, name)
		expect.Equal(t, name, string(owner)+" "+stored, want)
	}
}
