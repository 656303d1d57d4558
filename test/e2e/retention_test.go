//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// These tests disrupt the operator, so they do not run beside others.

const inStore = "kubectl exec deployment/lanekeeper-gateway --namespace lanekeeper-system -- env --chdir /var/lib/lanekeeper "

// settled returns a lane that has published, and has been sealed and remembered.
func settled(t *testing.T, lane *fixture.Lane) *fixture.Lane {
	t.Helper()
	lane.AwaitPublished()
	fixture.Eventually(t, "the record and the memory", func() bool {
		return len(lane.Refresh().Finalizers) == 0 && lane.Status.Context.Remembered
	})
	return lane
}

func TestALaneExpiresAndLeavesOnlyWhatItsRecordCites(t *testing.T) {
	w := fixture.Serial(t)
	contract := w.Repository(readme).Contract().Agent("echo audited > note").Check("test", "cat note").Apply()
	lane := contract.Lane("old").Create()
	w.Kubectl("label", "agentlane", lane.Name, "lanekeeper.dev/keep=true")
	settled(t, lane)
	cancelled := contract.Lane("short-lived").With(func(s *v1alpha1.LaneSpec) { s.Suspend = true }).Create().Cancel("It shows when expiry has begun.")
	blobs := func() string {
		// find fails when the sweep removes a directory under it.
		return w.Kubectl("exec", "deployment/lanekeeper-gateway", "--namespace="+fixture.OperatorNamespace, "--", "sh", "-c",
			`for try in $(seq 200); do found=$(find /var/lib/lanekeeper -path "*/$0/*" -type f 2>/dev/null) && echo "$found" && exit; sleep 0.1; done; exit 1`, w.Namespace)
	}
	names := func(kind string) string { return w.Kubectl("get", kind, "--output=jsonpath={.items[*].metadata.name}") }

	w.AddFlags(map[string][]string{"manager": {"--lane-retention=1s"}, "gateway": {"--sweep-interval=1s", "--sweep-grace=1s"}})
	fixture.Eventually(t, "a lane to expire and be swept", func() bool {
		return names("agentlanes") == lane.Name && !strings.Contains(blobs(), string(cancelled.UID))
	})
	expect.Contains(t, blobs(), "/journal", "/dossiers/", "/snapshots/")

	w.Kubectl("label", "agentlane", lane.Name, "lanekeeper.dev/keep-")
	fixture.Eventually(t, "the other lane to expire and be swept", func() bool {
		left := blobs()
		return names("agentlanes,evidence") == "" && !strings.Contains(left, "/journal") && !strings.Contains(left, "/dossiers/") && !strings.Contains(left, "/snapshots/")
	})
	expect.Contains(t, w.Kubectl("lane", "audit", lane.Name, "--log=test"), "audited")
	expect.Contains(t, w.Kubectl("lane", "memory", "list"), "Make the change.")
}

func TestRestoreFromABackup(t *testing.T) {
	w := fixture.Serial(t)
	repository := w.Repository(readme)
	lane := settled(t, repository.Contract().Agent("echo audited > note").Check("test", "cat note").Apply().Lane("saved").Create())
	commit, keys, memory := lane.Status.Commit, w.Kubectl("lane", "audit", "keys"), w.Kubectl("lane", "memory", "list")
	expect.Contains(t, memory, "Make the change.")
	t.Setenv("BACKUP", t.TempDir())
	t.Setenv("WORKSPACE", w.Namespace)
	fixture.RunDocumented(t, "back-up")

	// The store is only set aside, so that other tests get it back however this one ends.
	fixture.Run(t, inStore+"mv v1 lost")
	t.Cleanup(func() {
		fixture.Run(t, inStore+`sh -c 'mkdir -p v1 && cp -a lost/. v1 && rm -r lost'
			jq '[{op: "replace", path: "/data", value: .data}]' "$BACKUP/keys.json" |
				kubectl patch secret lanekeeper-keys --namespace lanekeeper-system --type json --patch-file /dev/stdin
			kubectl annotate namespace lanekeeper-system lanekeeper.dev/sweep-`)
	})
	fixture.Run(t, `
		key() { head -c 32 /dev/urandom | base64; }
		kubectl patch secret lanekeeper-keys --namespace lanekeeper-system --type merge \
			--patch '{"data": {"master.key": "'$(key)'", "signing.seed": "'$(key)'", "retired.pem": null}}'
		kubectl delete namespace "$WORKSPACE"
		kubectl create namespace "$WORKSPACE"`)
	expect.Lacks(t, w.Kubectl("lane", "audit", "keys"), keys)

	fixture.RunDocumented(t, "restore")
	fixture.Eventually(t, "the gateway to answer", func() bool { got, err := w.Try("lane", "audit", "keys"); return err == nil && got == keys })
	expect.Contains(t, w.Kubectl("lane", "audit", lane.Name, "--former"), commit)
	_, err := w.Try("lane", "audit", lane.Name)
	expect.Error(t, err, "no record")

	for _, secret := range []string{fixture.ReaderSecret, fixture.WriterSecret} {
		w.CopySecret(secret, secret, nil)
	}
	fixture.RunDocumented(t, "claim-former-workspace")
	fixture.RunDocumented(t, "sweep-after-restore")
	lane.AwaitBlocked("Restored")
	expect.Contains(t, w.Kubectl("lane", "audit", "--commit="+commit), "Succeeded")
	expect.Contains(t, w.Kubectl("lane", "audit", lane.Name, "--log=test"), "audited")
	w.Kubectl("wait", "contract/repo1", "--for=condition=Ready", "--timeout=4m")
	expect.Alike(t, "the memory", w.Kubectl("lane", "memory", "list"), memory)
	expect.Alike(t, "runs and pods", lane.Refresh().Runs()+w.Kubectl("get", "pods", "--output=name"), "")
	expect.Alike(t, "the branch", repository.Git("rev-parse", "lanekeeper/"+w.Namespace+"/"+lane.Name), commit)
}
