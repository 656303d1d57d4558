package gate_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// pull is the lane's branch and pull request. This file plays the forge, the people
// on it and the watcher, and world_follow_test.go the pods that call it.
type pull struct {
	// state is empty until it is opened, and head is nil until the branch is pushed.
	state    protocol.PullState
	head     *commit
	commits  []*commit
	remarks  []*remark
	comment  protocol.Comment
	mergedBy string
	// strict is set if a branch must hold the ref's newest commit to be merged.
	strict bool
	draft  bool
	// version counts its changes, as the time of the last one would.
	version int
}

type commit struct {
	id, base string
	work     tree
	parent   *commit
	// ours is set if the lane pushed it.
	ours bool
	// status is its lanekeeper/gate, and build its required build's failure, if any.
	status string
	build  *protocol.FailedBuild
}

func (c *commit) revision() string { return digest.Revision(c.base, c.work.id()) }

func (c *commit) name() string {
	if c == nil {
		return ""
	}
	return c.id
}

type remark struct {
	protocol.Remark
	on *commit
	// at and dismissed are ticks of truth's clock.
	at, dismissed int
	// heard is set once the controller has taken in a look that read it, and served once an agent has finished with it in its prompt.
	heard, served bool
	// rejects are the roles for which it was a rejection when it was heard.
	rejects []string
}

// The logins on the forge, besides that of the requester, who holds the role security.
const (
	// sam holds the role security by name, and maxine holds both it and maintainer through a team.
	sam, maxine = "sam", "maxine"
	// unmapped holds the role security and has no name in the cluster, and roleless has only a name.
	unmapped, roleless = "ursula", "rolf"
	team               = "acme/owners"
)

func untilMerged(s *v1alpha1.ContractSpec) {
	s.Budget.Attempts = 8
	s.Repositories[0].Forge = &v1alpha1.Forge{
		Type: v1alpha1.ForgeGitHub, Until: v1alpha1.UntilMerged,
		Roles: []v1alpha1.ForgeRole{
			{Name: "security", Users: []string{sam, unmapped, requester, "second"}, Teams: []string{team}},
			{Name: v1alpha1.RoleMaintainer, Teams: []string{team}},
		},
	}
	for _, login := range []string{sam, maxine, roleless, requester, "second"} {
		s.Repositories[0].Forge.Users = append(s.Repositories[0].Forge.Users, v1alpha1.ForgeUser{Login: login, User: login})
	}
}

func merging(s *v1alpha1.ContractSpec) { toggle(&s.Repositories[0].Forge.Merge, "", "Squash") }

func (w *world) forge() *v1alpha1.Forge { return w.shop().Repositories[0].Forge }

// staying returns a world under forge.until: Merged, whose lane the controller has not seen yet.
func staying(t tester, edits ...func(*v1alpha1.ContractSpec)) *world {
	t.Helper()
	w := newWorld(t).under(untilMerged).under(edits...)
	w.pull = &pull{}
	return w
}

// proposed returns a world whose pull request holds this work, and has been looked at.
func proposed(t tester, work tree, edits ...func(*v1alpha1.ContractSpec)) *world {
	t.Helper()
	return staying(t, edits...).settle().prepare().attempt(work).verify().call().calm()
}

func (w *world) open() bool { return w.pull != nil && w.pull.state == protocol.PullOpen }

// following reports whether the lane knows of its pull request, and has not ended.
func (w *world) following() bool {
	return w.stays() && w.status().PullRequest != nil && !w.status().Phase.Final()
}

func (w *world) stays() bool { return w.status().Until == v1alpha1.UntilMerged }

func (w *world) commit(id string) *commit {
	if i := slices.IndexFunc(w.pull.commits, func(c *commit) bool { return c.id == id }); i >= 0 {
		return w.pull.commits[i]
	}
	return nil
}

// pushCommit puts a new commit on the branch, in a force-push if the parent is not its head.
func (w *world) pushCommit(parent *commit, base string, work tree) *world {
	w.truth.trees[work.id()] = work
	w.pull.head = &commit{id: digest.Hex(40, w.unique("commit")), base: base, work: work, parent: parent}
	w.pull.commits = append(w.pull.commits, w.pull.head)
	w.pull.version++
	return w
}

// remark is a review of the branch's head, or a command. A review replaces its author's last.
func (w *world) remark(login, kind, note string) *world {
	w.now = w.now.Add(time.Second)
	r := &remark{Remark: protocol.Remark{ID: w.unique("remark"), Kind: kind, Login: login, Time: w.now, Note: note}, at: w.truth.tick()}
	if kind != protocol.Instruction {
		w.dismiss(login)
		if r.on, r.Commit = w.pull.head, w.pull.head.id; login == maxine {
			r.Teams = []string{team}
		}
	}
	w.pull.remarks = append(w.pull.remarks, r)
	w.pull.version++
	w.now = w.now.Add(time.Second)
	return w
}

func (w *world) approveAs(login string) *world { return w.remark(login, protocol.Approval, "") }

func (w *world) dismiss(login string) *world {
	for _, r := range w.pull.remarks {
		if r.Login == login && r.on != nil && r.dismissed == 0 {
			r.dismissed = w.truth.tick()
			w.pull.version++
		}
	}
	return w
}

func (w *world) failBuild(onBase bool) *world {
	w.pull.head.build = &protocol.FailedBuild{Name: "e2e", Detail: "the build of " + w.pull.head.id, OnBase: onBase}
	w.pull.version++
	return w
}

// end merges or closes the pull request, whatever its status says.
func (w *world) end(state protocol.PullState, by string) *world {
	w.pull.state, w.pull.mergedBy = state, by
	w.pull.version++
	w.truth.mergedGreen = green(w.pull.head) || w.truth.heldBack
	return w
}

// glance is a true hint.
func (w *world) glance() gate.Hint {
	return gate.Hint{Mark: fmt.Sprint(w.pull.version, w.tip[:8]), Ended: w.pull.state != "" && !w.open()}
}

func (w *world) hinted() *world {
	w.t.Helper()
	w.hint = w.glance()
	return w.settle()
}

// calm gives true hints, and answers the pods that only talk to the forge, until the lane starts no more of them.
func (w *world) calm() *world {
	w.t.Helper()
	w.hint = w.glance()
	w.start()
	for range 12 {
		if w.hint != w.glance() {
			w.hinted()
		}
		switch step := w.busy(); {
		case step == v1alpha1.StepFollow, step == v1alpha1.StepMerge, step == v1alpha1.StepStatus:
			w.hint = w.act().glance()
			w.call()
		case step == "" && slices.Contains([]string{"AwaitingForge", "BackingOff"}, w.status().Reason()),
			step == "" && w.truth.troubled && w.following() && !w.recheck.IsZero():
			w.wait()
		default:
			w.checkShown()
			return w
		}
	}
	w.t.Fatalf("the lane never stops calling the forge: it is %s, and waits for %s", w.status().Phase, w.status().WaitingFor)
	return w
}

// relay stores the controller's additions to the ledger, as admission would.
func (w *world) relay(ledger string) {
	w.t.Helper()
	lane := w.lane.DeepCopy()
	lane.Annotations[v1alpha1.AnnotationLedger] = ledger
	w.require(decisions.Write{Old: w.lane, New: lane}.Relays(), "admission refuses the controller's ledger: %s", ledger)
	before := len(w.ledger())
	w.lane = lane
	w.noteLook(w.pod())
	w.checkRelayed(before)
}

func (w *world) ledger() []decisions.Entry {
	w.t.Helper()
	ledger, err := decisions.Of(w.lane)
	w.must(err)
	return ledger.Entries
}
