package cli

import (
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestInit(t *testing.T) {
	enterCheckout(t, `echo '{"scripts": {"test": "node --test"}}' >package.json; git commit -qam test
echo 'module uncommitted' >go.mod
git remote add upstream https://me:hunter2@git.example.com/acme/shop.git`)
	const wholeContract = "apiVersion: lanekeeper.dev/v1alpha1\nkind: BackpressureContract\nspec: {repositories: [{url: x}], policy: {forbid: [{paths: [a]}]}}"

	for _, tc := range []struct{ args, stdin, stdout, stderr string }{
		{"--model m", "", "url: https://git.example.com/acme/shop.git\n", "secret generic shop --from-file 'password=git-token.txt' --from-file 'api-key=model-key.txt'\n"},
		{"src --model m --model-secret key -n demo", "", "namespace: demo\n", "secret generic key --from-file 'api-key=model-key.txt' -n demo\n"},
		{"--command x --repository git@git.example.com:a/b", "", "harness: Custom\n", "ssh-privatekey="},
		{"--command x --forge gitea", "", "forge:\n        type: Gitea\n", "a pull request, a comment and a commit status,\nwith the scopes write:repository, write:issue, read:user"},
		{"--command x --forge gitlab", "", "        until: Merged\n", "fill in forge.roles and forge.users"},
		{"--command x --forge GitHub --repository git@github.com:a/b", "", "type: GitHub\n        credentials:", "token=forge-token.txt"},
		{"--command x --forge Bitbucket", "", "", "choose GitHub, GitLab or Gitea"},
		{"--command x --repository https://git.example.com/acme/*", "", "", "must not hold *"},
		{"--command x --policy -", checkPolicy, "dependencies: [moment]\n", "Node with npm. Checks: test."},
		{"--command x --policy -", "forbid: [{path: [a]}]", "", `line 1: forbid[0].path: unknown key`},
		{"--command x --policy -", wholeContract, "", "is a whole contract"},
		{"--command x absent", "", "", "not a git checkout"},
		{"", "", "", "choose an agent"},
	} {
		streams, in, stdout, stderr := genericiooptions.NewTestIOStreams()
		in.WriteString(tc.stdin)
		code := Run(t.Context(), strings.Fields("init "+tc.args), streams)
		out, errOut := stdout.String(), stderr.String()
		if fails := tc.stdout == ""; (code != 0) != fails || (out == "") != fails ||
			!strings.Contains(out, tc.stdout) || !strings.Contains(errOut, tc.stderr) || strings.Contains(out+errOut, "hunter2") {
			t.Errorf("init %s: got %d\n%s\n%s", tc.args, code, out, errOut)
		}
	}
}

func TestInitsRolesAreAdmittedOnceUncommented(t *testing.T) {
	enterCheckout(t, `echo '{"scripts": {"test": "node --test"}}' >package.json; git commit -qam test`)
	streams, _, stdout, _ := genericiooptions.NewTestIOStreams()
	Run(t.Context(), strings.Fields("init --command x --forge GitHub --repository https://github.com/a/b"), streams)
	var c v1alpha1.BackpressureContract
	expect.NoError(t, yaml.UnmarshalStrict([]byte(strings.NewReplacer("# roles:", "roles:", "# users:", "users:").Replace(stdout.String())), &c))
	forge := c.Spec.Repositories[0].Forge
	if errs := contract.Validate(&c, nil, nil); len(errs) > 0 || len(forge.Roles) != 1 || len(forge.Users) != 1 {
		t.Errorf("got %v for\n%s", errs, stdout)
	}
}

func TestInitSaysThatASkeletonIsUnfinished(t *testing.T) {
	enterCheckout(t, `git rm -q package.json; git commit -qm test`)
	streams, _, stdout, stderr := genericiooptions.NewTestIOStreams()
	code := Run(t.Context(), strings.Fields("init --command x --repository https://git.example.com/a/b"), streams)
	if code != 0 || !strings.Contains(stdout.String(), "# This is a skeleton") || !strings.Contains(stderr.String(), "fill in spec.image and spec.checks") {
		t.Errorf("got %d\n%s\n%s", code, stdout, stderr)
	}
}
