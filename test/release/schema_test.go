package release

import (
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// The API server checks no object that it reads from etcd, and on an update only what changes.
// So this test creates each one anew, under the CRDs alone.
func TestObjectsPassTheCRDs(t *testing.T) {
	log.SetLogger(logr.Discard())
	env := envtest.Environment{
		BinaryAssetsDirectory: testenv.Require(t), UseExistingCluster: new(false),
		CRDDirectoryPaths: []string{"../../config/crd/bases"}, ErrorIfCRDPathMissing: true,
		ControlPlaneStartTimeout: 3 * time.Minute, CRDInstallOptions: envtest.CRDInstallOptions{MaxTime: 3 * time.Minute},
	}
	config, err := env.Start()
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, env.Stop()) })
	cluster, err := client.New(config, client.Options{})
	expect.NoError(t, err)

	Each(t, "testdata", func(t *testing.T, f Folder) {
		expect.NoError(t, cluster.Create(t.Context(), &Objects[corev1.Namespace](t, f, "namespaces")[0]))
		for _, resource := range []string{"backpressurecontracts", "agentlanes", "evidence"} {
			for _, stored := range Objects[unstructured.Unstructured](t, f, resource) {
				object := stored.DeepCopy()
				expect.NoError(t, cluster.Create(t.Context(), object))
				if status, has := stored.Object["status"]; has {
					object.Object["status"] = status
					expect.NoError(t, cluster.Status().Update(t.Context(), object))
				}
				name := resource + "/" + stored.GetName()
				delete(stored.Object, "metadata") // no CRD describes it
				expectWhole(t, name, stored.Object, object.Object)
			}
		}
	})
}
