//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestReviewerHoldsRejectsAndSignsOff(t *testing.T) {
	w := fixture.New(t)
	security, billing := w.Reviewer("security"), w.Reviewer("billing")
	editor := w.Person("editor", "edit")
	w.Grant(w.Requester, "signoff", "reviewers", "security")
	repo := w.Repository(fixture.Files{"src/auth/login": "old\n"})
	lane := repo.Contract().Review("security", "**/auth/**").Review("billing", "**/billing/**").
		Agent(`grep 'Check the host' "$LANE_PROMPT_FILE" >src/auth/login || echo new >src/auth/login`).Apply().
		Lane("review").Create().Await(v1alpha1.PhaseReviewing)

	rejected := lane.Status.Revision
	expect.Alike(t, "the wait", lane.Status.WaitingFor, "sign-off by security")
	expect.Contains(t, lane.Requirement("signoff/security").Why, "src/auth/login")
	expect.Alike(t, "the role whose paths are untouched", lane.Requirement("signoff/billing").State, v1alpha1.StateSkipped)

	expect.NoError(t, lane.Reject(security, "security", "Check the host too."))
	lane.Await(v1alpha1.PhaseReviewing)
	expect.Error(t, lane.Annotate(security, v1alpha1.AnnotationSignOffPrefix+"security", rejected), "stale")
	expect.Error(t, lane.SignOff(w.Requester, "security"), "requested this lane")
	expect.Error(t, lane.SignOff(billing, "security"), "lacks the verb signoff")
	expect.Error(t, lane.SignOff(editor, "security"), "lacks the verb signoff")
	expect.Alike(t, "branches before the sign-off", repo.Branches(), []string{"main"})

	expect.NoError(t, lane.SignOff(security, "security"))
	lane.AwaitPublished()
	expect.Contains(t, lane.File("src/auth/login"), security.Name, "Check the host too.")
	expect.Alike(t, "who signed off", lane.ExpectResults("signoff/security", failed, passed)[1].Spec.Producer.User, security.Name)
	expect.Contains(t, repo.Git("log", "-1", "--format=%(trailers)", lane.Status.Branch), "signoff/security by "+security.Name)
}

func TestChangingWhatDefinesACheckNeedsAMaintainer(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"test.sh": "#!/bin/sh\nexit 1\n"}).Contract().
		Agent(`if [ "$LANE_ATTEMPT" = 1 ]; then touch other.txt; else sed -i 's/exit 1/exit 0/' test.sh; fi`).
		Check("test", `ls; ./test.sh`, func(c *v1alpha1.Check) { c.DefinedBy = []v1alpha1.Glob{"test.sh"} }).Apply().
		Lane("defined-by").Create().Await(v1alpha1.PhaseReviewing)

	expect.Alike(t, "reviews of a change elsewhere", lane.ExpectResults("policy", passed, passed)[0].Spec.Reviews, nil)
	expect.Alike(t, "the wait", lane.Status.WaitingFor, "sign-off by maintainer")
	expect.Contains(t, lane.Requirement("signoff/maintainer").Why, "test.sh")

	expect.NoError(t, lane.SignOff(w.Reviewer(v1alpha1.RoleMaintainer), v1alpha1.RoleMaintainer))
	lane.AwaitPublished()
}

func TestVerifyRunsTheChecksAgain(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Review("security").Apply().Lane("again").Create().Await(v1alpha1.PhaseReviewing)

	expect.Error(t, lane.Annotate(w.Reviewer("security"), v1alpha1.AnnotationVerify, "1"), "lacks the verb update")
	expect.NoError(t, lane.Annotate(w.Requester, v1alpha1.AnnotationVerify, "1"))
	lane.Await(v1alpha1.PhaseReviewing)

	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify verify")
	again := lane.ExpectResults("test", passed, passed)[1]
	expect.Alike(t, "what the second result cites", again.Spec.ReusedFrom, "")
	expect.Alike(t, "the Evidence that counts", lane.Requirement("test").Evidence, again.Name)
}
