package install

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const (
	kept = "Lanekeeper keeps this"
	// irreplaceable prints what would differ if an object that stays were emptied, deleted or made anew.
	irreplaceable = `kubectl get --namespace lanekeeper-system namespace/lanekeeper-system pvc/lanekeeper-store service/lanekeeper-gateway \
		secret/lanekeeper-{keys,gateway-tls,webhook-tls} crd/{agentlanes,backpressurecontracts,evidence}.lanekeeper.dev {mutating,validating}webhookconfiguration/lanekeeper \
		--output jsonpath='{range .items[*]}{.metadata.name} {.metadata.uid} {.metadata.deletionTimestamp} {.data} {..caBundle}{"\n"}{end}'`
	// removable lists what an uninstall must remove.
	removable = `kubectl get --filename install.yaml --selector 'app.kubernetes.io/name,!lanekeeper.dev/keep' --ignore-not-found --output name`
	// guarded succeeds once the policy is in force.
	guarded = `! kubectl delete crd evidence.lanekeeper.dev --dry-run=server`
	// inOtherVersion moves to a copy of the chart in which firstColumn differs.
	inOtherVersion = `cp -R charts "$SCRATCH" && cd "$SCRATCH" && sed -i.old 's/name: Phase$/name: Other/' charts/lanekeeper/generated/default.yaml && `
	firstColumn    = `kubectl get crd agentlanes.lanekeeper.dev --output jsonpath='{..additionalPrinterColumns[0].name}'`
)

// fill does what the manager does when it starts, and returns the state to preserve.
func (sh *shell) fill(admin client.Client) string {
	sh.t.Helper()
	expect.NoError(sh.t, certs.Rotator{Client: admin, Namespace: "lanekeeper-system"}.Ensure(sh.t.Context()))
	sh.eventually(guarded)
	return sh.run(irreplaceable)
}

func TestHelmKeepsWhatMatters(t *testing.T) {
	sh, admin := newCluster(t)
	install := sh.documented("install-with-helm")
	sh.run(inOtherVersion + install)
	expect.Equal(t, "the older CRD", sh.run(firstColumn), "Other")
	state := sh.fill(admin)

	// The claim is fixed, and this cluster has no Prometheus Operator.
	sh.run(strings.TrimSpace(install) + allValues + " --set store.size=10Gi,store.storageClassName=,monitoring.enabled=false")
	expect.Equal(t, "the upgraded CRD", sh.run(firstColumn), "Phase")
	expect.Equal(t, "after an upgrade", sh.run(irreplaceable), state)
	var release corev1.Secret
	expect.NoError(t, admin.Get(t.Context(), client.ObjectKey{Namespace: "lanekeeper-system", Name: "sh.helm.release.v1.lanekeeper.v2"}, &release))
	if size := len(release.Data["release"]); size == 0 || size > corev1.MaxSecretSize/2 {
		t.Errorf("the release takes %d bytes, want at most half of what a Secret holds", size)
	}

	sh.run(sh.documented("uninstall-with-helm"))
	expect.Equal(t, "left over", sh.run(removable), "")
	sh.refuses("kubectl delete namespace lanekeeper-system --wait=false", kept)
	sh.run(install)
	expect.Equal(t, "after installing again", sh.run(irreplaceable), state)

	// The selector goes by the file's labels, so it also spares what has none in the cluster, as this namespace.
	sh.run(sh.documented("uninstall-with-kubectl"))
}

func TestKubectlKeepsWhatMatters(t *testing.T) {
	sh, admin := newCluster(t)
	install := sh.documented("install-with-kubectl")
	sh.run(install)
	state := sh.fill(admin)

	sh.run(sh.documented("uninstall-with-kubectl"))
	expect.Equal(t, "left over", sh.run(removable), "")
	sh.run(install)
	sh.run(sh.documented("switch-to-helm"))
	sh.run(inOtherVersion + strings.TrimSpace(sh.documented("install-with-helm")) + " --force-conflicts")
	expect.Equal(t, "the adopted CRD", sh.run(firstColumn), "Other")
	expect.Equal(t, "after moving to Helm", sh.run(irreplaceable), state)
	sh.run(sh.documented("uninstall-with-helm"))
	sh.run(install)

	sh.refuses("kubectl delete -f install.yaml", kept)
	// A policy that was gone would still hold for a second, so check that it is there.
	sh.run("kubectl get validatingadmissionpolicy,validatingadmissionpolicybinding lanekeeper-keep")
	sh.refuses("kubectl delete -f install.yaml", kept)
	sh.refuses("kubectl delete --raw '/api/v1/namespaces/lanekeeper-system/secrets'", kept)
	expect.Equal(t, "left over", sh.run(removable), "")
	sh.run(install)
	expect.Equal(t, "after deleting the whole file", sh.run(irreplaceable), state)

	// The policy minds nothing else, and lets go of what has lost its label.
	sh.run(`kubectl create namespace other && kubectl create secret generic lanekeeper-keys --namespace other
		kubectl label secret lanekeeper-keys --namespace other lanekeeper.dev/keep=true
		kubectl delete --namespace other secret/lanekeeper-keys namespace/other --wait=false
		kubectl label pvc lanekeeper-store --namespace lanekeeper-system lanekeeper.dev/keep-
		kubectl delete pvc lanekeeper-store --namespace lanekeeper-system --wait=false`)

	sh.run(sh.documented("uninstall-with-kubectl"))
	sh.run(sh.documented("allow-removal"))
	sh.eventually(sh.documented("remove-everything"))
	sh.eventually(`[[ -z $(kubectl get api-extensions --selector app.kubernetes.io/name --output name) ]]`)
	// No controller is here to empty the namespace.
	expect.Equal(t, "the namespace", sh.run("kubectl get namespace lanekeeper-system --output jsonpath={.status.phase}"), "Terminating")
}
