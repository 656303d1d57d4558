//go:build e2e

package e2e

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// assaults lists those of the ways to change a file, or its parents, that work.
// The tree $1 must hold old/deep/{file,other,link} and beside.txt.
const assaults = `
assaults() {
	try() { if (cd "$top"; eval "$2") 2>/dev/null; then printf '%s ' "$1"; fi; }
	top=$1
	try write 'echo x >>old/deep/file'
	try chmod 'chmod +x old/deep/file'
	try sed 'sed -i s/a/b/ old/deep/file'
	try replace 'mv -f beside.txt old/deep/file'
	try delete 'rm -f old/deep/file'
	try rename 'mv old/deep/other other'
	try relink 'ln -sfn /tmp old/deep/link'
	try unstick 'chmod -t old/deep'
	try rename-parent 'mv old/deep old/moved'
	try rename-grandparent 'mv old moved'
	try rename-top 'mv "$PWD" "$PWD.moved"'
	echo .
}
`

func TestKernelLocksForbiddenFilesAndNothingBesideThem(t *testing.T) {
	w := fixture.New(t)
	files := fixture.Files{
		".gitignore": "dist/\n", "top.lock": "a\n", "top.txt": "a\n", "src/app.js": "console.log('a')\n",
		"package.json": `{"scripts": {"build": "mkdir src/dist && src/old/tool.sh >src/dist/out"}}`,
	}
	for _, top := range []string{"src", "free"} {
		for _, name := range []string{"old/deep/file", "old/deep/other", "old/deep/link", "beside.txt"} {
			files[top+"/"+name] = "a\n"
		}
	}
	files["src/old/tool.sh"] = "#!/bin/sh\nnode src/app.js\n"

	lane := w.Repository(files).Contract().Attempts(1).
		Forbid(v1alpha1.ForbidRule{Paths: []v1alpha1.Glob{"src/old/**", "*.lock"}, Reason: "Frozen."}).
		Agent(assaults + `
			{ assaults src; assaults free; } >/tmp/worked
			rm -rf free.moved
			git checkout --quiet -- free
			if rm -f top.lock 2>/dev/null; then exit 1; fi

			sed -i s/a/b/ top.txt src/beside.txt
			echo new >src/new.txt
			git stash --quiet --include-untracked
			test -z "$(git status --porcelain)"
			git stash pop --quiet
			git add --all
			git commit --quiet --message=Mine
			git checkout --quiet base
			git checkout --quiet lane
			git reset --quiet --hard
			git clean --quiet -fdx
			npm run --silent build
			cat src/dist/out >built
			cp /tmp/worked worked`).
		Apply().Lane("locked").Create().AwaitPublished()

	expect.Alike(t, "what worked on the forbidden tree, and on its free twin", lane.File("worked"),
		".\nwrite chmod sed replace delete rename relink unstick rename-parent rename-grandparent rename-top .")
	for path, want := range map[string]string{"top.txt": "b", "src/beside.txt": "b", "src/new.txt": "new", "built": "a"} {
		expect.Alike(t, path, lane.File(path), want)
	}
}

func TestSandboxSettingsReachThePod(t *testing.T) {
	w := fixture.New(t)
	class := &nodev1.RuntimeClass{ObjectMeta: metav1.ObjectMeta{Name: w.Namespace}, Handler: "runc"}
	expect.NoError(t, w.Client.Create(t.Context(), class))
	t.Cleanup(func() { expect.NoError(t, w.Client.Delete(context.Background(), class)) })
	w.Create(&corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "pull"}, Type: corev1.SecretTypeDockerConfigJson,
		StringData: map[string]string{corev1.DockerConfigJsonKey: `{"auths": {}}`},
	})
	toleration := corev1.Toleration{Key: "agents", Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}
	pool := "test.lanekeeper.dev/" + w.Namespace

	lane := w.Repository(readme).Contract().Agent(fixture.Pause).With(func(s *v1alpha1.ContractSpec) {
		s.Sandbox = v1alpha1.Sandbox{
			RuntimeClassName: class.Name,
			NodeSelector:     map[string]v1alpha1.LabelValue{pool: "yes"},
			Tolerations:      []corev1.Toleration{toleration},
			ImagePullSecrets: []v1alpha1.SecretReference{{Name: "pull"}},
			Resources:        v1alpha1.Resources{Limits: v1alpha1.Quantities{Memory: new(resource.MustParse("200Mi"))}},
		}
	}).Apply().Lane("placed").Create()

	lane.Until("the scheduler to find no node", func() bool {
		for _, pod := range lane.Pods() {
			for _, c := range pod.Status.Conditions {
				if c.Reason == corev1.PodReasonUnschedulable {
					return true
				}
			}
		}
		return false
	})
	w.Kubectl("label", "nodes", "--all", pool+"=yes")
	t.Cleanup(func() { w.Kubectl("label", "nodes", "--all", pool+"-") })

	pod := lane.AwaitPaused()
	expect.Alike(t, "the runtime class", pod.Spec.RuntimeClassName, &class.Name)
	expect.Alike(t, "the node selector", pod.Spec.NodeSelector[pool], "yes")
	expect.Alike(t, "the first toleration", pod.Spec.Tolerations[0], toleration)
	expect.Alike(t, "the pull secrets", pod.Spec.ImagePullSecrets, []corev1.LocalObjectReference{{Name: "pull"}})
	expect.Alike(t, "the kernel's memory limit", inContainer(w, pod.Name, "sandbox",
		`cat /sys/fs/cgroup/memory.max 2>/dev/null || cat /sys/fs/cgroup/memory/memory.limit_in_bytes`), "209715200\n")
}

// inContainer runs a script in a container of one of the workspace's pods.
func inContainer(w *fixture.Workspace, pod, container, script string) string {
	return w.Kubectl("exec", pod, "--container="+container, "--", "sh", "-c", script)
}
