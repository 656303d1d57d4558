// Package gitops runs the health checks in config/gitops as Argo CD and Flux would.
// It is for tests that start two directories below the root.
package gitops

import (
	"os"
	"testing"

	kstatus "github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// Health is what each tool makes of an object.
type Health struct {
	ArgoCD string
	// Flux is with our expressions, and Kstatus is Flux without them.
	Flux, Kstatus kstatus.Status
}

// The healths of a lane.
var (
	Progressing = Health{"Progressing", kstatus.InProgressStatus, kstatus.InProgressStatus}
	Suspended   = Health{"Suspended", kstatus.InProgressStatus, kstatus.InProgressStatus}
	Healthy     = Health{"Healthy", kstatus.CurrentStatus, kstatus.CurrentStatus}
	Degraded    = Health{"Degraded", kstatus.FailedStatus, kstatus.FailedStatus}
)

// Assess judges an object, given as JSON, and returns the message that Argo CD would show too.
func Assess(t *testing.T, manifest string) (health Health, message string) {
	t.Helper()
	var object unstructured.Unstructured
	expect.NoError(t, object.UnmarshalJSON([]byte(manifest)))
	result, err := kstatus.Compute(&object)
	expect.NoError(t, err)
	health.ArgoCD, message = argoCD(t, &object)
	health.Flux, health.Kstatus = flux(t, &object), result.Status
	return health, message
}

func read[T any](t *testing.T, name string) (decoded T) {
	t.Helper()
	data, err := os.ReadFile("../../config/gitops/" + name)
	expect.NoError(t, err)
	expect.NoError(t, yaml.Unmarshal(data, &decoded))
	return decoded
}
