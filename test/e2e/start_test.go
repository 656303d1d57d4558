//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func TestThreeCommandsStartALane(t *testing.T) {
	w := fixture.New(t)
	project := fixture.Files{
		"package.json":      `{"scripts": {"lint": "node --check total.js", "test": "node --test"}}`,
		"package-lock.json": `{"lockfileVersion": 3, "packages": {"": {}}}`,
		"total.js":          "module.exports = 1\n",
		"total.test.js":     `require("node:assert").equal(require("./total.js"), 2)`,
	}
	repo, checkout := w.Repository(project), t.TempDir()
	for path, content := range project {
		expect.NoError(t, os.WriteFile(filepath.Join(checkout, path), []byte(content), 0o644))
	}
	// Only pods reach the git server, so this stands for a clone.
	clone := exec.CommandContext(t.Context(), "sh", "-ec",
		`git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm base; git remote add origin "$0"`, repo.HTTPS)
	clone.Dir = checkout
	expect.NoError(t, clone.Run())
	model := w.Model("vendor", playing(modelserver.Step{Text: "Two."}))
	var git corev1.Secret
	expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Namespace: w.Namespace, Name: fixture.WriterSecret}, &git))

	create := []string{"create", "secret", "generic", "shop", "--from-literal=api-key=" + model.Key}
	for key, value := range git.Data {
		create = append(create, "--from-literal="+key+"="+string(value))
	}
	w.Kubectl(create...)

	_, err := w.Pipe(w.Kubectl("lane", "init", checkout, "--name=shop", "--image="+fixture.Toolchain,
		"--model=scripted", "--model-api=Messages", "--model-url="+model.Spec(v1alpha1.ModelAPIMessages, "scripted").BaseURL,
		`--command=curl -fsS "$LANE_MODEL_URL/v1/messages" -d '{"model":"scripted"}'; echo 'module.exports = 2' >total.js`,
	), "apply", "--filename=-")
	expect.NoError(t, err)
	// The project has no dependencies, and no test may ask for a public host.
	w.Kubectl("patch", "backpressurecontract", "shop", "--type=json", `--patch=[{"op": "remove", "path": "/spec/sandbox/egress"}]`)

	// It exits 0 only if the lane succeeds.
	stdout, stderr, code := w.Requester.Start("run", "Make the total two.", "--name=total", "--wait").Wait()
	if code != 0 {
		t.Fatalf("run exited with %d:\n%s%s", code, stdout, stderr)
	}

	lane := repo.Contract().Lane("total").Refresh().AwaitPublished()
	expect.Contains(t, lane.File("total.js"), "= 2")
	expect.Contains(t, w.Kubectl("lane", "logs", "total", "--check=test"), "pass 1")
	expect.Alike(t, "the key that the model saw", model.Requests()[0].Header.Get("X-Api-Key"), model.Key)
}
