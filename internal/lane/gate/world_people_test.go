package gate_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
)

func (w *world) unique(prefix string) string { return fmt.Sprintf("%s-%d", prefix, w.truth.tick()) }

// admit stores a lane as the webhooks would, for a user whom RBAC allows everything.
func (w *world) admit(user string, lane *v1alpha1.AgentLane) error {
	change, err := decisions.Record(decisions.Write{Old: w.lane, New: lane, User: user}, w.now)
	if err != nil {
		return err
	}
	refusal := change.Check()
	if change.NeedsTerms() {
		terms, err := contract.Resolve(lane, w.inForce())
		if err != nil {
			return err
		}
		refusal = errors.Join(refusal, change.CheckTerms(terms))
	}
	if refusal != nil {
		return refusal
	}
	lane.Annotations[v1alpha1.AnnotationLedger] = change.Ledger.String()
	if w.lane != nil && !equality.Semantic.DeepEqual(w.lane.Spec, lane.Spec) {
		lane.Generation++
	}
	w.lane = lane
	return nil
}

// try makes a decision about the current revision, unless admission refuses it.
func (w *world) try(user string, kind decisions.Kind, subject, note string) error {
	key := map[decisions.Kind]string{
		decisions.SignOff: v1alpha1.AnnotationSignOffPrefix, decisions.Reject: v1alpha1.AnnotationRejectPrefix,
		decisions.Bypass: v1alpha1.AnnotationBypassPrefix, decisions.Verify: v1alpha1.AnnotationVerify,
		decisions.Retry: v1alpha1.AnnotationRetry, decisions.Rebase: v1alpha1.AnnotationRebase, decisions.Cancel: v1alpha1.AnnotationCancel,
	}[kind] + subject
	if subject != "" {
		note = w.status().Revision + " " + note
	}
	lane := w.lane.DeepCopy()
	lane.Annotations[key] = note
	if err := w.admit(user, lane); err != nil {
		return err
	}
	w.truth.note(user, kind, subject, w.status().Revision)
	if kind == decisions.Reject && w.workingPhase() != v1alpha1.PhasePlanning {
		w.truth.objectors = append(w.truth.objectors, subject)
	}
	return nil
}

func (w *world) tryAmend(user string, edit func(*v1alpha1.LaneSpec)) error {
	lane := w.lane.DeepCopy()
	if edit(&lane.Spec); equality.Semantic.DeepEqual(w.lane.Spec, lane.Spec) {
		return nil
	}
	if err := w.admit(user, lane); err != nil {
		return err
	}
	w.truth.note(user, decisions.Amend, "", "")
	return nil
}

func (w *world) did(err error) *world {
	w.t.Helper()
	w.must(err)
	return w.settle()
}

func (w *world) signOff(role string) *world {
	w.t.Helper()
	return w.did(w.try("reviewer", decisions.SignOff, role, w.unique("fine")))
}

func (w *world) reject(role, note string) *world {
	w.t.Helper()
	return w.did(w.try("reviewer", decisions.Reject, role, note))
}

func (w *world) bypass(check string) *world {
	w.t.Helper()
	return w.did(w.try("oncall", decisions.Bypass, check, w.unique("urgent")))
}

func (w *world) askToVerify() *world {
	w.t.Helper()
	return w.did(w.try(requester, decisions.Verify, "", w.unique("again")))
}

func (w *world) retry(guidance string) *world {
	w.t.Helper()
	return w.did(w.try(requester, decisions.Retry, "", guidance))
}

func (w *world) rebase() *world {
	w.t.Helper()
	return w.did(w.try(requester, decisions.Rebase, "", w.unique("now")))
}

func (w *world) cancel() *world {
	w.t.Helper()
	return w.did(w.try(requester, decisions.Cancel, "", "not needed"))
}

func (w *world) amend(edit func(*v1alpha1.LaneSpec)) *world {
	w.t.Helper()
	return w.did(w.tryAmend(requester, edit))
}

func (w *world) suspend(on bool) *world {
	w.t.Helper()
	lane := w.lane.DeepCopy()
	lane.Spec.Suspend = on
	return w.did(w.admit(requester, lane))
}

func (w *world) shop() *v1alpha1.ContractSpec { return &w.contracts[0].Spec }

// edit changes the contract shop. Pods keep the terms that they were given.
func (w *world) edit(edit func(*v1alpha1.ContractSpec)) *world {
	w.t.Helper()
	w.contracts[0] = *w.contracts[0].DeepCopy()
	w.contracts[0].Generation++
	edit(w.shop())
	return w.settle()
}

// setPolicy creates or replaces a contract that holds only policy, for the whole cluster.
func (w *world) setPolicy(name string, policy v1alpha1.Policy) *world {
	w.t.Helper()
	w.contracts = append(slices.DeleteFunc(w.contracts, func(c v1alpha1.BackpressureContract) bool { return c.Name == name }),
		v1alpha1.BackpressureContract{
			ObjectMeta: metav1.ObjectMeta{Namespace: "lanekeeper-system", Name: name},
			Spec:       v1alpha1.ContractSpec{Policy: policy},
		})
	return w.restoreContract(name)
}

func (w *world) deleteContract(name string) *world {
	w.t.Helper()
	w.deleted[name] = true
	return w.settle()
}

func (w *world) restoreContract(name string) *world {
	w.t.Helper()
	delete(w.deleted, name)
	return w.settle()
}

// deleteEvidence deletes the newest Evidence for a requirement.
func (w *world) deleteEvidence(check string) *world {
	w.t.Helper()
	name := w.newest(check).Name
	w.evidence = slices.DeleteFunc(w.evidence, func(e v1alpha1.Evidence) bool { return e.Name == name })
	return w.settle()
}

func attempts(n int32) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) { s.Budget.Attempts = n }
}

func newImage(s *v1alpha1.ContractSpec) { s.Image = "node:26" }

func forbids(paths ...v1alpha1.Glob) v1alpha1.Policy {
	return v1alpha1.Policy{Forbid: []v1alpha1.ForbidRule{{Paths: paths}}}
}

func requires(role string, paths ...v1alpha1.Glob) v1alpha1.Policy {
	return v1alpha1.Policy{Require: []v1alpha1.RequireRule{{Reviewer: role, OnPaths: paths}}}
}

// workingPhase is the lane's phase. For a Blocked lane it says whether it stopped before, in or after Planning.
func (w *world) workingPhase() v1alpha1.Phase {
	w.t.Helper()
	if phase := w.status().Phase; phase != v1alpha1.PhaseBlocked {
		return phase
	}
	l, err := state.Load(w.lane)
	w.require(err == nil, "the lane's status cannot be read: %v", err)
	return cmp.Or(map[state.Stage]v1alpha1.Phase{state.New: v1alpha1.PhasePending, state.Planning: v1alpha1.PhasePlanning}[l.Stage], v1alpha1.PhaseActing)
}
