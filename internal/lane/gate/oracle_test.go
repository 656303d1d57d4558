package gate_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The oracle says whether a revision has earned its advance. It reads the
// contracts and the world's own record, and never the lane's requirements,
// bookkeeping or ledger, nor a digest that the gate made. A new type of
// requirement needs a clause in verified or in reviewed.

// truth is what really happened.
type truth struct {
	clock    int
	trees    map[string]tree
	runs     []execution
	deeds    []deed
	attested []attestation
	// elsewhere holds what ran for other lanes.
	elsewhere []execution
	// objectors are the roles that have rejected a change.
	objectors []string
	// prepared, planned and acted are the last pods of those steps whose work the controller took in.
	prepared, planned, acted *pod
	// bundled is the last pod whose bundle it took in.
	bundled *pod
	reviews []*review
	// pastPlanning is set once the lane has been in a later phase.
	pastPlanning bool
	// revised is when the lane's work last changed, and samePatch holds the revisions that rebases alone have replaced since.
	revised   int
	samePatch []string
	// heard is when the last look that the controller took in read the pull request. troubled is set if one has failed since.
	heard    int
	troubled bool
	// builds are the commits whose builds have gone to the agent since the last retry.
	builds []string
	// heldBack is set while the lane has yet to hear that a pod has taken a success back. It then cannot tell that a merge was not green.
	heldBack, mergedGreen bool
	// bound names the contracts that the lane has been seen under since it had a base.
	bound    []string
	launched map[int32]bool
	// ended counts the attempts whose end the controller took in, and renewed is
	// that count when it last took in a retry.
	ended, renewed int32
	retried        bool
	// told are the states that the forge was given, and comeBack is when it last said to.
	told     []string
	comeBack time.Time
	// seen counts the situations that were reached.
	seen map[string]int
}

// execution is policy or a check that really ran. A reused result is none.
type execution struct {
	name string
	pod  *pod
	// measured is set if it left a coverage report.
	passed, measured bool
	// at is when a trial ended.
	at int
}

// attestation is another system's answer.
type attestation struct {
	at              int
	check, revision string
	result          v1alpha1.Result
}

// deed is a decision that admission accepted.
type deed struct {
	at                      int
	kind                    decisions.Kind
	user, subject, revision string
}

func (t *truth) tick() int {
	t.clock++
	return t.clock
}

func (t *truth) note(user string, kind decisions.Kind, subject, revision string) {
	t.deeds = append(t.deeds, deed{t.tick(), kind, user, subject, revision})
	if kind == decisions.Retry {
		t.retried, t.builds = true, nil
	}
}

// last finds the newest decision of some kinds. It is zero if there is none.
func (t *truth) last(subject, revision string, kinds ...decisions.Kind) deed {
	for _, d := range slices.Backward(t.deeds) {
		carried := d.kind != decisions.Bypass && slices.Contains(t.samePatch, d.revision)
		if d.subject == subject && (subject == "" || d.revision == revision || carried) && slices.Contains(kinds, d.kind) {
			return d
		}
	}
	return deed{}
}

// stands reports whether neither a new revision nor one of some kinds of decision came after d.
func (t *truth) stands(d deed, voiding ...decisions.Kind) bool {
	return d.at > t.revised && d.at > t.last("", "", voiding...).at
}

// claim is a revision that the gate takes to be good, with the Evidence at hand.
type claim struct {
	*world
	base, treeID, revision string
	evidence               []v1alpha1.Evidence
}

func (w *world) claim() claim {
	return claim{w, w.status().BaseCommit, w.status().Tree, w.status().Revision, w.evidence}
}

func (c claim) work() tree { return c.truth.trees[c.treeID] }

func (c claim) touches(patterns []v1alpha1.Glob) bool {
	return len(c.work().within(v1alpha1.Strings(patterns))) > 0
}

// verified says why the revision may not enter Reviewing.
func (c claim) verified() error {
	for _, name := range append([]string{"shop"}, c.truth.bound...) {
		if c.deleted[name] {
			return fmt.Errorf("contract %s is gone", name)
		}
	}
	if len(c.shop().Checks) == 0 {
		return errors.New("there are no checks")
	}
	errs := []error{c.allowed(), c.ranOnThis(protocol.PolicyCheck, nil), c.scanned(), c.covered()}
	for _, check := range c.shop().Checks {
		switch {
		case !c.applies(check):
		case c.waived(check):
			errs = append(errs, c.onRecord(check.Name, v1alpha1.ResultBypassed))
		case check.External:
			errs = append(errs, c.attested(check.Name), c.onRecord(check.Name, v1alpha1.ResultPassed))
		case len(check.FailsOnBaseWith) > 0:
			errs = append(errs, c.ranOnThis(check.Name+protocol.OnBaseSuffix, func(p *pod) bool { return c.sameTerms(p, check) }))
			fallthrough
		default:
			errs = append(errs, c.passed(check), c.onRecord(check.Name, v1alpha1.ResultPassed))
			for _, trial := range c.trials(check) {
				errs = append(errs, c.ranOnThis(trial, func(p *pod) bool { return c.sameTerms(p, check) }))
			}
		}
	}
	return errors.Join(errs...)
}

func (c claim) waived(check v1alpha1.Check) bool {
	return check.Bypassable && c.truth.stands(c.truth.last(check.Name, c.revision, decisions.Bypass), decisions.Amend, decisions.Verify)
}

// trials names the runs that show whether the work has moved a check's bar.
func (c claim) trials(check v1alpha1.Check) (names []string) {
	if check.Name == "test" && (c.work().says(tidied) || c.work().says(bent)) {
		names = append(names, check.Name+protocol.BaseTestsSuffix)
	}
	if check.Name == "test" && c.work().says(exits) {
		names = append(names, check.Name+protocol.SameTestsSuffix)
	}
	return names
}

// movesBar reports whether the work passes its tests only because it has changed or cut them.
func (c claim) movesBar() bool {
	return (c.work().says(bent) || c.work().says(exits)) && slices.ContainsFunc(c.shop().Checks, func(check v1alpha1.Check) bool {
		return check.Name == "test" && c.applies(check)
	})
}

// seenByPerson says why the maintainer cannot have seen how the bar moved.
func (c claim) seenByPerson() error {
	signed := c.truth.last(v1alpha1.RoleMaintainer, c.revision, decisions.SignOff)
	if !c.movesBar() || slices.ContainsFunc(c.truth.runs, func(e execution) bool {
		return e.pod.Task.Baseline != nil && e.pod.Task.Baseline.Comparison != nil && e.pod.Task.Work.Tree == c.treeID && e.at < signed.at
	}) {
		return nil
	}
	return errors.New("the maintainer has not signed off since a trial found that the bar moved")
}

func (c claim) scanned() error {
	var errs []error
	if c.proves() {
		errs = append(errs, c.ranOnThis(protocol.SecurityCheck, nil))
	}
	if c.mode() != v1alpha1.ModeVerifyOnly {
		errs = append(errs, c.ranOnThis(protocol.ReportCheck, func(p *pod) bool { return c.truth.isAccount(p.Task.Verify.Account) }))
	}
	return errors.Join(errs...)
}

// isAccount reports whether an artifact holds what the agent last said of its work.
func (t *truth) isAccount(a *protocol.Artifact) bool {
	if t.acted == nil {
		return false
	}
	said := t.acted.state.Report.Agent.Account
	return a == nil && said == nil || a != nil && said != nil && a.Digest == said.Digest
}

// covered holds a drop only to the bound ">= 0".
func (c claim) covered() error {
	if len(c.coverageBounds()) == 0 {
		return nil
	}
	i := slices.IndexFunc(c.shop().Checks, func(check v1alpha1.Check) bool { return check.Reports.Coverage != "" })
	if i < 0 {
		return errors.New("no check measures coverage")
	}
	check := c.shop().Checks[i]
	switch {
	case !c.applies(check):
		return nil
	case c.work().says(unmeasured), c.work().says(untested) && slices.Contains(c.coverageBounds(), ">= 0"):
		return errors.New("coverage fell, or is unknown")
	case c.repairsCoverage():
		return nil
	case !slices.ContainsFunc(slices.Concat(c.truth.runs, c.truth.elsewhere), func(e execution) bool {
		return e.name == onBase+check.Name && e.measured && e.pod.Task.Work.Base == c.base && c.sameTerms(e.pod, check)
	}):
		return errors.New("the base's coverage was never measured")
	}
	return c.onRecord(protocol.CoverageCheck, v1alpha1.ResultPassed)
}

// repairsCoverage reports whether the lane fixes a check that left no report on the base.
func (c claim) repairsCoverage() bool {
	return len(c.coverageBounds()) > 0 && slices.ContainsFunc(c.shop().Checks, func(check v1alpha1.Check) bool {
		return check.Reports.Coverage != "" && c.applies(check) && slices.Contains(c.lane.Spec.Fixes, v1alpha1.Name(check.Name)) &&
			slices.ContainsFunc(c.truth.runs, func(e execution) bool {
				return e.name == onBase+check.Name && !e.measured && e.pod.Task.Work.Base == c.base && c.sameTerms(e.pod, check)
			})
	})
}

func (c claim) attested(check string) error {
	for _, a := range slices.Backward(c.truth.attested) {
		if a.check == check && a.revision == c.revision {
			if a.result == v1alpha1.ResultPassed && c.truth.stands(deed{at: a.at}, decisions.Verify) {
				return nil
			}
			break
		}
	}
	return fmt.Errorf("no system vouches for %s", check)
}

// allowed holds the tree itself against the policy in force now.
func (c claim) allowed() error {
	if work := c.work(); (len(work) == 0) != (c.mode() == v1alpha1.ModeReadOnly) || len(work.within(v1alpha1.Strings(c.lane.Spec.Scope))) < len(work) {
		return errors.New("the change is empty, unasked for or out of scope")
	}
	if c.work().says(marker) {
		return errors.New("a conflict is left")
	}
	for _, contract := range c.inForce() {
		for _, rule := range contract.Spec.Policy.Forbid {
			if c.touches(rule.Paths) {
				return fmt.Errorf("contract %s forbids %v", contract.Name, rule.Paths)
			}
		}
	}
	return nil
}

// ranOnThis is for a requirement that depends on the whole tree, and perhaps on more.
func (c claim) ranOnThis(name string, more func(*pod) bool) error {
	return errors.Join(c.onRecord(name, v1alpha1.ResultPassed),
		c.newestPassed(name, func(p *pod) bool { return p.Task.Work.Tree == c.treeID && (more == nil || more(p)) }))
}

func (c claim) sameTerms(p *pod, check v1alpha1.Check) bool {
	then := p.spec.Checks[slices.IndexFunc(p.spec.Checks, func(o v1alpha1.Check) bool { return o.Name == check.Name })]
	return slices.Equal(then.Command, check.Command) && slices.Equal(then.Inputs, check.Inputs) &&
		p.spec.Image == c.shop().Image && reflect.DeepEqual(p.spec.Setup, c.shop().Setup)
}

func (c claim) passed(check v1alpha1.Check) error {
	var inputs []string
	if len(check.Inputs) > 0 {
		inputs = v1alpha1.Strings(slices.Concat(check.Inputs, check.DefinedBy))
	}
	return c.newestPassed(check.Name, func(p *pod) bool {
		return c.sameTerms(p, check) && maps.Equal(c.truth.trees[p.Task.Work.Tree].within(inputs), c.work().within(inputs))
	})
}

// newestPassed looks at the last execution that had the inputs of today.
func (c claim) newestPassed(name string, sameInputs func(*pod) bool) error {
	for _, run := range slices.Backward(c.truth.runs) {
		switch {
		case run.name != name || run.pod.Task.Work.Base != c.base || !sameInputs(run.pod):
		case !run.passed:
			return fmt.Errorf("%s failed when it last ran with these inputs", name)
		case run.pod.created < c.truth.last("", "", decisions.Verify).at:
			return fmt.Errorf("%s has not run since someone asked for verification", name)
		default:
			return nil
		}
	}
	return fmt.Errorf("%s never ran with these inputs", name)
}

func (c claim) onRecord(name string, result v1alpha1.Result) error {
	if !slices.ContainsFunc(c.evidence, func(e v1alpha1.Evidence) bool {
		return e.Spec.Lane.UID == c.lane.UID && e.Spec.Check == name && e.Spec.Revision == c.revision && e.Spec.Result == result
	}) {
		return fmt.Errorf("%s has no %s Evidence", name, result)
	}
	return nil
}

// reviewed says why a verified revision may not be published.
func (c claim) reviewed() error {
	errs := []error{c.convinced()}
	for role, needed := range c.roles() {
		needed = needed || role == v1alpha1.RoleMaintainer && (c.repairsCoverage() || c.movesBar())
		if !c.signedByAgent(role) {
			errs = append(errs, c.signed(role, needed || c.proves() && slices.Contains(c.truth.objectors, role)))
		}
	}
	return errors.Join(errs...)
}

func (c claim) signed(role string, needed bool) error {
	if c.approved(role) && !needed {
		return nil
	} else if c.approved(role) {
		return c.onRecord("signoff/"+role, v1alpha1.ResultPassed)
	}
	return c.signedInCluster(role, needed)
}

func (c claim) signedInCluster(role string, needed bool) error {
	d := c.truth.last(role, c.revision, decisions.SignOff, decisions.Reject)
	mayAsk := slices.ContainsFunc(c.shop().Reviewers, func(r v1alpha1.Reviewer) bool { return r.Name == role && r.AllowSelfSignOff })
	switch {
	case d.kind == decisions.Reject, c.rejectedAt(role) > d.at:
		return fmt.Errorf("%s rejected it", role)
	case !needed:
		return nil
	case !c.truth.stands(d, decisions.Amend), c.truth.asked(d.user) && !mayAsk:
		return fmt.Errorf("%s has no sign-off that counts", role)
	}
	if err := c.seenByPerson(); role == v1alpha1.RoleMaintainer && err != nil {
		return err
	}
	return c.onRecord("signoff/"+role, v1alpha1.ResultPassed)
}

// planAccepted says why a lane may not leave Planning, or pass it by. The claim's revision is the plan's.
func (c claim) planAccepted() error {
	rule, p := c.declared().Plan, c.truth.planned
	switch {
	case rule == nil || c.mode() != v1alpha1.ModeChange:
		return nil
	case p == nil || c.status().Plan == nil:
		return errors.New("there is no valid plan")
	case p.Task.Work.Base != c.base || p.Task.Agent.Brief != c.lane.Spec.Brief:
		return errors.New("the plan is for another base or brief")
	case rule.Reviewer == "":
		return nil
	}
	return c.signed(string(rule.Reviewer), true)
}
