//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestAuditRecordOutlivesItsLaneAndItsKey(t *testing.T) {
	w := fixture.New(t)
	viewer, stranger := w.Person("viewer", fixture.Viewer), w.Person("stranger")
	repository := w.Repository(readme)
	contract := repository.Contract().Agent("echo audited > note").Check("test", "cat note").Apply()
	lane := contract.Lane("audited").Create().AwaitPublished()
	commit := lane.Status.Commit

	// Lanes of other tests are under way meanwhile, and must not notice.
	fixture.Eventually(t, "the record", func() bool { _, err := viewer.Try("lane", "audit", "audited"); return err == nil })
	before := viewer.Kubectl("lane", "audit", "keys")
	fixture.RunDocumented(t, "rotate-signing-key")
	after := viewer.Kubectl("lane", "audit", "keys")
	newKey, keptOld := strings.CutSuffix(after, before)
	expect.Alike(t, "the old keys follow a new one", keptOld && newKey != "", true)

	w.Kubectl("delete", "agentlane", "audited")
	contract.Delete()
	expect.Contains(t, viewer.Kubectl("lane", "audit", "audited"), "Succeeded", commit, "requester", w.Namespace+"/"+contract.Name)
	expect.Contains(t, viewer.Kubectl("lane", "audit", "audited", "--log=test"), "audited")
	record := viewer.Kubectl("lane", "audit", "--commit="+commit, "--output=json")
	_, err := stranger.Try("lane", "audit", "audited")
	expect.Error(t, err, "stranger may not get agentlanes in namespace "+w.Namespace)
	_, err = viewer.Try("lane", "audit", "audited", "--former")
	expect.Error(t, err, "viewer may not get agentlanes in all namespaces")
	expect.Alike(t, "the administrator's copy", w.Kubectl("lane", "audit", "audited", "--former", "--output=json"), record)

	clone := repository.Clone()
	verify := func(record, keys, commit string) (string, error) {
		file := filepath.Join(clone, "keys.pem")
		expect.NoError(t, os.WriteFile(file, []byte(keys), 0o600))
		return stranger.Pipe(record, "lane", "audit", "verify", "-", "--kubeconfig=/nowhere", "--key="+file, "--dir="+clone, "--commit="+commit)
	}
	_, err = verify(record, after, commit)
	expect.NoError(t, err)
	// Someone squashes it onto a branch that has moved, and writes a message of their own.
	squash := shell.Run(t, clone, `git checkout -q --detach "$1"; echo moved > other; git add other; git commit -qm other
		git merge -q --squash "$2" >&2; git commit -qm squash; git rev-parse HEAD`, lane.Status.BaseCommit, commit)
	expect.Alike(t, "the squash's record", viewer.Kubectl("lane", "audit", "--commit="+squash, "--dir="+clone, "--output=json"), record)
	said, err := verify(record, after, squash)
	expect.NoError(t, err)
	expect.Contains(t, said, "The checks ran on the older base "+lane.Status.BaseCommit)
	for _, wrong := range []struct{ record, keys, commit, why string }{
		{strings.Replace(record, `"payload":"e`, `"payload":"f`, 1), after, commit, "altered"},
		{record, newKey, commit, "another key"},
		{record, after, lane.Status.BaseCommit, "has the tree"},
	} {
		out, err := verify(wrong.record, wrong.keys, wrong.commit)
		expect.Error(t, err, "exit status 1")
		expect.Contains(t, out, wrong.why)
	}
}
