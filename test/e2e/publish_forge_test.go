//go:build e2e

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"fmt"
	"net/http"
	"testing"

	"golang.org/x/crypto/ssh"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func withForge(kind v1alpha1.ForgeType) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) { s.Repositories[0].Forge = &v1alpha1.Forge{Type: kind} }
}

// gateStatuses lists the states that a commit was given, oldest first.
func gateStatuses(f *fixture.Forge, commit string) (states []string) {
	for _, status := range f.State().Statuses {
		if status.Commit == commit && status.Context == "lanekeeper/gate" {
			states = append(states, status.State)
		}
	}
	return states
}

func onlyPull(t *testing.T, f *fixture.Forge, lane *fixture.Lane) forgeserver.Pull {
	t.Helper()
	pulls := f.State().Pulls
	if len(pulls) != 1 || lane.Status.PullRequest == nil {
		t.Fatalf("the forge has the pull requests %+v, and the lane %+v", pulls, lane.Status.PullRequest)
	}
	expect.Alike(t, "the pull request", fmt.Sprint(pulls[0].Head, " ", pulls[0].Base, " ", lane.Status.PullRequest.Number), lane.Status.Branch+" main 1")
	expect.Alike(t, "the statuses", gateStatuses(f, lane.Status.Commit), []string{"success"})
	return pulls[0]
}

func TestAGitHubAppPublishesASignedCommit(t *testing.T) {
	w := fixture.New(t)
	f := w.Forge(readme)
	id, appKey := f.InstallApp()
	w.CopySecret(fixture.ReaderSecret, "app", map[string]string{"password": "unused", "app-id": id, "private-key": appKey})
	_, private, err := ed25519.GenerateKey(rand.Reader)
	expect.NoError(t, err)
	block, err := ssh.MarshalPrivateKey(private, "")
	expect.NoError(t, err)
	w.Create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "signing"}, Type: corev1.SecretTypeSSHAuth, Data: map[string][]byte{corev1.SSHAuthPrivateKey: pem.EncodeToMemory(block)}})

	lane := f.Contract().Remote(f.HTTPS, "", "").Agent(`echo done >done.txt; echo 'Closes #1, @everyone' >"$LANE_REPORT_FILE"`).With(func(s *v1alpha1.ContractSpec) {
		s.Repositories[0].Forge = &v1alpha1.Forge{Type: v1alpha1.ForgeGitHub, Credentials: &v1alpha1.SecretReference{Name: "app"}}
		s.Repositories[0].SigningKey = &v1alpha1.SecretReference{Name: "signing"}
	}).Apply().Lane("signed").Create().AwaitPublished()

	body := onlyPull(t, f, lane).Body
	expect.Contains(t, body, lane.Status.Commit, "| `test` | Passed |", "1 attempt", "everyone")
	expect.Lacks(t, body, "#1", "@everyone")
	expect.Contains(t, f.Git("cat-file", "commit", lane.Status.Commit), "BEGIN SSH SIGNATURE")
}

func TestALaneContinuesAMergeRequestOnGitLab(t *testing.T) {
	w := fixture.New(t)
	f := w.Forge(readme)
	f.Edit(func(r *forgeserver.Repository) {
		r.Faults = []forgeserver.Fault{{Method: http.MethodPost, Status: http.StatusForbidden, Message: "insufficient_scope"}}
	})
	contract := f.Contract().Agent(`echo "$LANE_BRIEF" >>notes`).With(withForge(v1alpha1.ForgeGitLab)).Apply()
	first := contract.Lane("first").Brief("One").Create().AwaitBlocked("ForgeAccessRefused", "insufficient_scope").Retry("it has the scope now").AwaitPublished()
	onlyPull(t, f, first)

	second := contract.Lane("second").Brief("Two").Head(first.Status.Branch).Create().Await(v1alpha1.PhaseSucceeded)
	expect.Contains(t, onlyPull(t, f, second).Body, second.Status.Revision)
	expect.Alike(t, "the branch", f.Git("log", "-1", "--format=%H %T %P", first.Status.Branch), second.Status.Commit+" "+second.Status.Tree+" "+first.Status.Commit)
}

func TestVerifyOnlyLanesSetTheStatusOnGitea(t *testing.T) {
	w := fixture.New(t)
	f := w.Forge(readme)
	good := f.Commit("good", fixture.Files{"app.txt": "fine\n"})
	forbidden := f.Commit("bad", fixture.Files{"src/legacy/login": "edited\n"})
	bad := f.Commit("bad", fixture.Files{"app.txt": "fine\n"})
	hidden := f.Git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit-tree", "-m", "Again", "-p", forbidden, bad+"^{tree}")
	f.Git("branch", "hidden", hidden)
	contract := f.Contract().Forbid(frozenLegacy).With(withForge(v1alpha1.ForgeGitea)).Apply()
	passing, failing := contract.Lane("good").Brief("").Head("good").Create(), contract.Lane("bad").Brief("").Head("bad").Create()
	// Its ref already holds the forbidden change, so the lane itself finds nothing wrong.
	hiding := contract.Lane("hidden").Brief("").Head("hidden").Ref(forbidden).Create()

	passing.Await(v1alpha1.PhaseSucceeded)
	expect.Alike(t, "the good commit", gateStatuses(f, good), []string{"success"})
	failing.Await(v1alpha1.PhaseFailed)
	expect.Alike(t, "the bad commit", gateStatuses(f, bad), []string{"failure"})
	expect.Contains(t, hiding.Await(v1alpha1.PhaseSucceeded).Why().Message, "commits that nobody verified")
	expect.Alike(t, "the commit on a bad ref", gateStatuses(f, hidden), []string{"failure"})
	expect.Alike(t, "pull requests", len(f.State().Pulls), 0)
}
