//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestARebaseKeepsWhatADependencyPublished(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().Review("lead", "child*").Agent(`echo "$LANE_NAME" >"$LANE_NAME-Initech.txt"`).With(func(s *v1alpha1.ContractSpec) {
		s.Scan = v1alpha1.Scan{Terms: []string{"Initech"}, Allow: []v1alpha1.ScanAllowance{{Paths: []v1alpha1.Glob{"*.txt"}}}}
	}).Apply()
	contract.Lane("parent").Create().AwaitPublished()
	child := contract.Lane("child").With(func(s *v1alpha1.LaneSpec) { s.DependsOn = []string{"parent"} }).Create().Await(v1alpha1.PhaseReviewing)
	expect.Contains(t, child.Requirement("signoff/lead").Why, "child-[redacted]")

	before := child.Status.BaseCommit
	repo.Commit("main", fixture.Files{"moved.txt": "main has moved\n"})
	expect.NoError(t, child.Annotate(w.Requester, v1alpha1.AnnotationRebase, "1"))
	child.Until("the new base", func() bool { return child.Status.BaseCommit != before }).Await(v1alpha1.PhaseReviewing)
	expect.NoError(t, child.SignOff(w.Reviewer("lead"), "lead"))
	child.AwaitPublished()

	expect.Alike(t, "the branch's files", repo.Git("ls-tree", "--name-only", child.Status.Branch), "README.md\nchild-Initech.txt\nmoved.txt\nparent-Initech.txt")
	expect.Alike(t, "the lane's own change", repo.Git("diff", "--name-only", child.Status.BaseCommit, child.Status.Branch), "child-Initech.txt")
}
