//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// The review tests show that this role cannot sign off either.
func TestBuiltInEditRoleWritesLanesButNoContracts(t *testing.T) {
	w := fixture.New(t)
	editor, owner := w.Person("editor", "edit"), w.Person("owner", fixture.ContractOwner)
	contract := w.Repository(readme).Contract()
	manifest, err := json.Marshal(contract.Object())
	expect.NoError(t, err)

	_, err = editor.Pipe(string(manifest), "create", "--filename=-")
	expect.Error(t, err, "cannot create resource \"backpressurecontracts\"")
	_, err = owner.Pipe(string(manifest), "create", "--filename=-")
	expect.NoError(t, err)

	_, err = editor.Try("patch", "contract", contract.Name, "--type=merge", `--patch={"spec": {"budget": {"attempts": 9}}}`)
	expect.Error(t, err, "cannot patch resource \"backpressurecontracts\"")
	_, err = editor.Try("delete", "contract", contract.Name)
	expect.Error(t, err, "cannot delete resource \"backpressurecontracts\"")

	expect.NoError(t, contract.Lane("edited").With(func(s *v1alpha1.LaneSpec) { s.Suspend = true }).CreateAs(editor))
}

func TestOperatorCannotReadSecretsOrExec(t *testing.T) {
	w := fixture.New(t)
	account := func(name string) fixture.User {
		return w.Person("system:serviceaccount:" + fixture.OperatorNamespace + ":" + name)
	}
	// The editor shows that each question can be answered with yes.
	for user, want := range map[fixture.User]string{
		account("lanekeeper-manager"): "no",
		account("lanekeeper-gateway"): "no",
		w.Person("editor", "edit"):    "yes",
	} {
		for _, action := range []string{
			"get secrets/" + fixture.WriterSecret, "list secrets", "watch secrets",
			"create pods --subresource=exec", "get pods --subresource=exec", "create pods --subresource=attach",
		} {
			// kubectl exits with 1 for no.
			answer, _ := user.Try(strings.Fields("auth can-i " + action)...)
			expect.Alike(t, "may "+user.Name+" "+action, strings.TrimSpace(answer), want)
		}
	}
}
