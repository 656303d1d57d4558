// Package install tests the chart, install.yaml and the commands of their docs.
// Its API server has no node: test/e2e installs on one that runs pods.
package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

const root = "../.."

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard())
	m.Run()
}

// shell runs scripts in the repository's root, with the pinned kubectl and helm.
type shell struct {
	t   *testing.T
	env []string
}

// newShell makes the test parallel: no two share a cluster or a directory.
func newShell(t *testing.T) *shell {
	t.Helper()
	t.Parallel()
	path := testenv.Require(t) + string(filepath.ListSeparator) + os.Getenv("PATH")
	testenv.RequireTool(t, "helm")
	// go test reuses a result unless a file that the test itself touched has changed.
	for _, source := range []string{"charts", "config", "hack", "install.yaml"} {
		expect.NoError(t, filepath.Walk(filepath.Join(root, source), func(_ string, _ os.FileInfo, err error) error { return err }))
	}
	dir := t.TempDir()
	return &shell{t: t, env: append(os.Environ(),
		"PATH="+path, "SCRATCH="+dir, "KUBECONFIG="+filepath.Join(dir, "kubeconfig"), "KUBECACHEDIR="+filepath.Join(dir, "cache"),
		"IMAGE=registry.example.com/lanekeeper", "TAG=1")}
}

// newCluster is newShell with an empty cluster.
func newCluster(t *testing.T) (*shell, client.Client) {
	t.Helper()
	sh := newShell(t)
	env := envtest.Environment{BinaryAssetsDirectory: testenv.Require(t), UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute}
	config, err := env.Start()
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, env.Stop()) })
	expect.NoError(t, os.WriteFile(filepath.Join(sh.run(`printf %s "$SCRATCH"`), "kubeconfig"), env.KubeConfig, 0o600))
	admin, err := client.New(config, client.Options{})
	expect.NoError(t, err)
	return sh, admin
}

// try returns standard output, or standard error if the script fails.
func (sh *shell) try(script string) (output string, ok bool) {
	cmd := exec.CommandContext(sh.t.Context(), "bash", "-euo", "pipefail", "-c", script)
	var stderr strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = root, sh.env, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return stderr.String() + err.Error(), false
	}
	return string(stdout), true
}

func (sh *shell) run(script string) string {
	sh.t.Helper()
	output, ok := sh.try(script)
	if !ok {
		sh.t.Fatalf("%s\n%s", script, output)
	}
	return output
}

func (sh *shell) refuses(script, want string) {
	sh.t.Helper()
	if output, ok := sh.try(script); ok || !strings.Contains(output, want) {
		sh.t.Errorf("%s: want a failure with %q, got:\n%.2000s", script, want, output)
	}
}

func (sh *shell) eventually(script string) {
	sh.t.Helper()
	if !expect.Poll(time.Minute, func() bool { _, ok := sh.try(script); return ok }) {
		sh.run(script)
	}
}

// documented returns an example from docs/, less its waits for pods.
func (sh *shell) documented(name string) string {
	sh.t.Helper()
	example := manual.Block(sh.t, name)
	return strings.NewReplacer(" --wait\n", "\n", "kubectl rollout status", "kubectl get").Replace(example)
}
