//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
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
	fixture.Equal(t, "the wait", lane.Status.WaitingFor, "sign-off by security")
	fixture.Contains(t, lane.Requirement("signoff/security").Why, "src/auth/login")
	fixture.Equal(t, "the role whose paths are untouched", lane.Requirement("signoff/billing").State, v1alpha1.StateSkipped)

	fixture.Must(t, lane.Reject(security, "security", "Check the host too."))
	lane.Await(v1alpha1.PhaseReviewing)
	fixture.Refused(t, lane.Annotate(security, v1alpha1.AnnotationSignOffPrefix+"security", rejected), "stale")
	fixture.Refused(t, lane.SignOff(w.Requester, "security"), "requested this lane")
	fixture.Refused(t, lane.SignOff(billing, "security"), "lacks the verb signoff")
	fixture.Refused(t, lane.SignOff(editor, "security"), "lacks the verb signoff")
	fixture.Equal(t, "branches before the sign-off", repo.Branches(), []string{"main"})

	fixture.Must(t, lane.SignOff(security, "security"))
	lane.AwaitPublished()
	fixture.Contains(t, lane.File("src/auth/login"), security.Name, "Check the host too.")
	fixture.Equal(t, "who signed off", lane.ExpectResults("signoff/security", failed, passed)[1].Spec.Producer.User, security.Name)
	fixture.Contains(t, repo.Git("log", "-1", "--format=%(trailers)", lane.Status.Branch), "signoff/security by "+security.Name)
}

func TestChangingWhatDefinesACheckNeedsAMaintainer(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(fixture.Files{"test.sh": "#!/bin/sh\nexit 1\n"}).Contract().
		Agent(`if [ "$LANE_ATTEMPT" = 1 ]; then touch other.txt; else sed -i 's/exit 1/exit 0/' test.sh; fi`).
		Check("test", `ls; ./test.sh`, func(c *v1alpha1.Check) { c.DefinedBy = []v1alpha1.Glob{"test.sh"} }).Apply().
		Lane("defined-by").Create().Await(v1alpha1.PhaseReviewing)

	fixture.Equal(t, "reviews of a change elsewhere", lane.ExpectResults("policy", passed, passed)[0].Spec.Reviews, nil)
	fixture.Equal(t, "the wait", lane.Status.WaitingFor, "sign-off by maintainer")
	fixture.Contains(t, lane.Requirement("signoff/maintainer").Why, "test.sh")

	fixture.Must(t, lane.SignOff(w.Reviewer(v1alpha1.RoleMaintainer), v1alpha1.RoleMaintainer))
	lane.AwaitPublished()
}

func TestVerifyRunsTheChecksAgain(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Review("security").Apply().Lane("again").Create().Await(v1alpha1.PhaseReviewing)

	fixture.Refused(t, lane.Annotate(w.Reviewer("security"), v1alpha1.AnnotationVerify, "1"), "lacks the verb update")
	fixture.Must(t, lane.Annotate(w.Requester, v1alpha1.AnnotationVerify, "1"))
	lane.Await(v1alpha1.PhaseReviewing)

	fixture.Equal(t, "runs", lane.Runs(), "prepare agent verify verify")
	again := lane.ExpectResults("test", passed, passed)[1]
	fixture.Equal(t, "what the second result cites", again.Spec.ReusedFrom, "")
	fixture.Equal(t, "the Evidence that counts", lane.Requirement("test").Evidence, again.Name)
}
