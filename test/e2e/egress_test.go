//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// These tests use the servers of hack/net-server.sh. The gateway resolves names below
// direct.test itself, only its upstream proxy knows those below proxied.test, and
// only the company's CA vouches for either.

func secretValue(t *testing.T, w *fixture.Workspace, namespace, name, key string) string {
	t.Helper()
	var secret corev1.Secret
	expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, &secret))
	return string(secret.Data[key])
}

func TestEgressReachesOnlyListedHostsAndRegistriesKeepTheirToken(t *testing.T) {
	w := fixture.New(t)
	token := secretValue(t, w, "test-servers", "net-server", "registry.token")
	repo := w.Repository(fixture.Files{
		"package.json": `{"dependencies": {"@corp/greeting": "1.0.0"}}`,
		".npmrc":       "registry=https://registry.direct.test/npm/\naudit=false\n",
		".gitignore":   "node_modules\n",
	})
	contract := repo.Contract().
		Setup(`npm install --package-lock-only; npm ci`).
		Agent(`
			cp package-lock.json lock.txt
			get() { curl --silent --show-error --max-time 60 "$@" 2>&1 || true; }
			{
				get https://www.direct.test
				get http://www.direct.test
				node -e 'fetch("https://www.direct.test").then(r => r.text()).then(t => process.stdout.write(t))'
			} >reached.txt
			{
				get http://unlisted.direct.test
				get https://unlisted.direct.test
				get http://closed.direct.test
				get --request PUT https://registry.direct.test/npm/@corp%2fgreeting
			} >refused.txt
			get --include https://registry.direct.test/npm/@corp%2fgreeting >answer.txt
			{ cat /proc/[0-9]*/environ; find /lanekeeper/*.* /var/run/lanekeeper "$HOME" /tmp -type f -exec cat {} +; } 2>/dev/null |
				grep --text --only-matching --extended-regexp '[0-9a-f]{32,}' | sort --unique >hex.txt`).
		Check("test", `npm ci --cache "$HOME/empty"; node -e 'process.exit(require("@corp/greeting").includes("private") ? 0 : 1)'`).
		With(func(spec *v1alpha1.ContractSpec) {
			spec.Sandbox.Egress = []string{"www.direct.test", "closed.direct.test"}
			spec.Sandbox.Registries = []v1alpha1.Registry{{
				URL: "https://registry.direct.test/npm/", Credentials: v1alpha1.SecretKeyReference{SecretReference: v1alpha1.SecretReference{Name: "npm"}, Key: "token"},
			}}
		}).Apply()

	lane := contract.Lane("egress").Create().AwaitBlocked("RegistryCredentialsInvalid", "Secret npm")
	w.Create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "npm"}, StringData: map[string]string{"token": token + "\n"}})
	lane.Retry("The Secret exists now.").AwaitPublished()

	expect.Alike(t, "what was reached", lane.File("reached.txt")+"\n", strings.Repeat("hello from www.direct.test\n", 3))
	expect.Contains(t, lane.File("refused.txt"), "unlisted.direct.test:80 is not in sandbox.egress", "10.90.0.14 is a private address")
	expect.Lacks(t, lane.File("refused.txt"), "hello")
	expect.Alike(t, "the refusals", lane.Status.EgressRefusals, v1alpha1.Tally{Total: 4, Items: []v1alpha1.Tallied{
		{Name: "unlisted.direct.test:80", Count: 1}, {Name: "unlisted.direct.test:443", Count: 1},
		{Name: "closed.direct.test:80", Count: 1}, {Name: "registry.direct.test:443", Count: 1},
	}})

	const tarball = "https://registry.direct.test/npm/@corp/greeting/-/greeting-1.0.0.tgz"
	expect.Contains(t, lane.File("lock.txt"), tarball)
	expect.Contains(t, lane.File("answer.txt"), tarball)
	expect.Contains(t, lane.File("hex.txt"), lane.Status.BaseCommit) // the search does find what is there
	expect.Lacks(t, lane.Diff()+lane.Logs(), token)
}

func TestUpstreamProxyAndCompanyCAServeGitTheModelAndEgress(t *testing.T) {
	w := fixture.New(t)
	const host = "git.proxied.test"
	behindProxy := func(s string) string { return strings.Replace(s, fixture.GitHost, host, 1) }
	w.CopySecret(fixture.WriterSecret, "no-ca", map[string]string{"ca.crt": ""})
	w.CopySecret(fixture.SSHSecret, "by-name", map[string]string{
		"known_hosts": behindProxy(secretValue(t, w, w.Namespace, fixture.SSHSecret, "known_hosts")),
	})
	first, second := w.Repository(readme), w.Repository(readme)

	model := w.Model("model", modelserver.Script{Toolless: true, Steps: []modelserver.Step{{Text: "Through the proxy."}}}).Spec(v1alpha1.ModelAPIChat, "scripted")
	model.BaseURL = strings.Replace(model.BaseURL, modelserver.ClusterURL, "https://model.proxied.test", 1)
	overHTTPS := first.Contract().Remote(behindProxy(first.HTTPS), "no-ca", "").
		Agent(fmt.Sprintf(`
			curl --silent --show-error https://www.proxied.test >site.txt
			curl --silent --show-error --json '{"model": "scripted", "messages": []}' %s/chat/completions >model.txt
			env >env.txt`, protocol.ModelURL)).
		With(func(spec *v1alpha1.ContractSpec) {
			spec.Sandbox.Egress = []string{"*.proxied.test"}
			spec.Agents[0].Model = model
		}).Apply().Lane("https").Create()
	overSSH := second.Contract().Remote(behindProxy(second.SSH), "by-name", "").Apply().Lane("ssh").Create()

	overHTTPS.AwaitPublished()
	expect.Alike(t, "the site", overHTTPS.File("site.txt"), "hello from www.proxied.test")
	expect.Contains(t, overHTTPS.File("model.txt"), "Through the proxy.")
	expect.Lacks(t, overHTTPS.File("env.txt"), secretValue(t, w, "test-servers", "net-server", "proxy.password"))
	expect.Alike(t, "done.txt", overSSH.AwaitPublished().File("done.txt"), "done")
}
