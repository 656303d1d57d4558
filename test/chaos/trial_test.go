//go:build e2e

package chaos

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

const role = "security"

// agent tells the model who is asking, and then does as its brief says.
const agent = `
curl -sS --fail-with-body "$LANE_MODEL_URL/v1/messages" -d '{"model": "scripted", "stream": true, "messages": [
	{"role": "user", "content": "caller '"$(cat /proc/sys/kernel/hostname) $(cat /proc/sys/kernel/random/uuid) $LANE_BRIEF"'"}]}'
case $LANE_BRIEF/$LANE_ATTEMPT in
*stumbles*/1) echo wrong ;;
*) echo right ;;
esac >answer.txt`

// trial is one fault's workspace, with a repository, a model and a reviewer of its own.
type trial struct {
	*fixture.Workspace
	t       *testing.T
	witness *witness
	dice    *rand.Rand
	// names are those of its lanes.
	names []string

	forge    *fixture.Forge
	model    *fixture.Model
	contract *fixture.Contract
	reviewer fixture.User
	needs    map[v1alpha1.Phase][]string

	// reviewing has the reviewer sign off whatever waits for it, during every wait.
	reviewing bool
	signOffs  map[types.UID]invariants.SignOff
}

func newTrial(t *testing.T, witness *witness, f fault) *trial {
	w := fixture.Serial(t)
	tr := &trial{
		Workspace: w, t: t, witness: witness, dice: dice(f.name),
		forge: w.Forge(fixture.Files{"README.md": w.Namespace}), model: w.Model("model", answering()), reviewer: w.Reviewer(role),
		reviewing: true, signOffs: map[types.UID]invariants.SignOff{},
		needs: map[v1alpha1.Phase][]string{
			v1alpha1.PhaseReviewing:  {"policy", "test"},
			v1alpha1.PhasePublishing: {"policy", "test", "signoff/" + role},
			v1alpha1.PhaseSucceeded:  {"policy", "test", "signoff/" + role},
		},
	}
	tr.contract = tr.forge.Contract().Agent(agent).Check("test", "grep right answer.txt").Review(role).With(func(s *v1alpha1.ContractSpec) {
		s.Repositories[0].Forge = &v1alpha1.Forge{Type: v1alpha1.ForgeGitHub}
		s.Agents[0].Model = tr.model.Spec(v1alpha1.ModelAPIMessages, "scripted")
	}).Apply()
	for i := range f.lanes {
		tr.names = append(tr.names, fmt.Sprint("lane-", i))
	}
	return tr
}

// answering plays these steps, and then answers every request.
func answering(first ...modelserver.Step) modelserver.Script {
	return modelserver.Script{Toolless: true, Steps: append(first, modelserver.Step{Text: "Go on.", Repeat: true})}
}

// start creates lanes, of which one in four needs a second attempt.
func (tr *trial) start(names ...string) {
	for _, name := range names {
		if tr.dice.IntN(4) == 0 {
			tr.create(name, "stumbles")
		} else {
			tr.create(name, "succeeds")
		}
	}
}

// create returns once the witness has seen the lane, so that no wait takes a namesake for it.
func (tr *trial) create(name, brief string) {
	uid := tr.contract.Lane(name).Brief(name + " " + brief).Create().UID
	tr.until("the watch to see "+name, func() bool { return tr.lane(name).UID == uid })
}

// lane is the newest of that name.
func (tr *trial) lane(name string) invariants.Lane {
	newest := invariants.Lane{States: []invariants.State{{}}}
	for _, lane := range tr.witness.testify(tr.Namespace).Lanes {
		if lane.Name == name {
			newest = lane
		}
	}
	return newest
}

// review takes a refusal as a person would, and tries again later.
func (tr *trial) review() {
	for _, name := range tr.names {
		lane := tr.lane(name)
		last := lane.Last()
		if lane.Deleted || last.Phase != v1alpha1.PhaseReviewing || tr.signOffs[lane.UID].Revision == last.Revision {
			continue
		}
		if _, err := tr.reviewer.Try("annotate", "agentlane", name, "--overwrite", v1alpha1.AnnotationSignOffPrefix+role+"="+last.Revision); err == nil {
			tr.signOffs[lane.UID] = invariants.SignOff{Lane: lane.UID, Revision: last.Revision, User: tr.reviewer.Name}
		}
	}
}

func (tr *trial) retry(names ...string) {
	for _, name := range names {
		tr.Requester.Kubectl("annotate", "agentlane", name, v1alpha1.AnnotationRetry+"=the fault is over")
	}
	tr.resume(names...)
}
