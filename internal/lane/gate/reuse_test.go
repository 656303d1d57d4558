package gate_test

import (
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestAPassIsReusedOnlyInTheSameImage(t *testing.T) {
	repaired := func(tag string) *world {
		w := acting(t).attempt(breaksTest).verify()
		w.tag = tag
		return w.attempt(breaksTest.with("test/app.js", "good")).verify()
	}
	repaired("").wantRuns("lint", 1).publish()
	w := repaired("-moved").wantChecks("lint").verify().wantRuns("lint", 2).wantRuns("test", 2).publish()
	same(t, "the image of the pass", "node:24@resolved-moved", w.newest("lint").Spec.Producer.Image)
}

func TestABaselineCountsOnlyInTheSameImage(t *testing.T) {
	for tag, runs := range map[string]int{"": 1, "-moved": 2} {
		w := acting(t).attempt(breaksLint).verify()
		w.tag = tag
		w.attempt(breaksLint.with("src/more.js", "good")).verify().wantRuns(onBase+"lint", runs)
	}
	// Each pod finds another image, as on nodes that disagree.
	w := acting(t).attempt(breaksLint)
	w.tag = "-elsewhere"
	w.verify().wantRuns(onBase+"lint", 1).wantAttempt(2)
}

func TestEnvCountsAmongTheInputs(t *testing.T) {
	env := func(pairs ...string) (list []v1alpha1.EnvVar) {
		for pair := range slices.Chunk(pairs, 2) {
			list = append(list, v1alpha1.EnvVar{Name: pair[0], Value: pair[1]})
		}
		return list
	}
	w := begun(t, func(s *v1alpha1.ContractSpec) {
		s.Env, s.Agents[0].Env, s.Checks[0].Env = env("TZ", "UTC", "A", "$(B)"), env("TZ", "Asia/Tokyo"), env("A", "")
		s.Setup = &v1alpha1.Setup{Command: v1alpha1.Command{"make"}, Env: env("B", "1")}
	})
	agent := w.pod().Task.Agent
	same(t, "the variables", [][]string{{"A=$(B)", "TZ=Asia/Tokyo"}, {"A=$(B)", "B=1", "TZ=UTC"}, {"A=", "TZ=UTC"}},
		[][]string{agent.Command.Env, agent.Setup.Env, agent.Feedback.Checks[0].Command.Env})

	w.attempt(sensitive).verify().edit(func(s *v1alpha1.ContractSpec) { slices.Reverse(s.Env) }).wantNoPod()
	w.edit(func(s *v1alpha1.ContractSpec) { s.Checks[1].Env = env("C", "1") }).wantChecks("test").verify()
	w.edit(func(s *v1alpha1.ContractSpec) { s.Setup.Env = nil }).wantChecks("lint", "test").verify()
	w.edit(func(s *v1alpha1.ContractSpec) { s.Env = nil }).wantChecks("lint", "test")
}
