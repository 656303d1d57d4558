package decisions

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
)

// MaxSize bounds a stored ledger, in bytes, to half of what the API server allows
// for all of an object's annotations. A first cancel may exceed it.
const MaxSize = 128 << 10

// maxDecisions bounds one write, and so the access reviews that it causes.
const maxDecisions = 64

var errForged = errors.New("the ledger is forged: only Lanekeeper writes " + v1alpha1.AnnotationLedger +
	", so leave that annotation as it is, or remove it from your file")

// Write is one user's request to create or update a lane.
type Write struct {
	// Old is the stored lane, or nil on creation. Only its status and ledger are believed.
	Old  *v1alpha1.AgentLane
	New  *v1alpha1.AgentLane
	User string
	// Earlier are the ledgers of the lanes whose work the lane starts from.
	Earlier []Ledger
}

// Change is what a Write comes to. Whether it is allowed is for Check and Needs to say.
type Change struct {
	Write
	// Ledger is the lane's ledger after the write, and Added its new entries.
	Ledger Ledger
	Added  []Entry
	// Fields of the spec that an update changes, suspend aside.
	Fields   []string
	Warnings []string
}

// Record works out the ledger for a write as its user sent it.
func Record(w Write, now time.Time) (Change, error) {
	_, hasLedger := w.New.Annotations[v1alpha1.AnnotationLedger]
	if w.Old == nil && !hasLedger {
		return create(w, Ledger{})
	}
	if w.Old == nil {
		copied, err := Of(w.New)
		if err != nil {
			return Change{}, fmt.Errorf("%w, so its requesters are not known: correct or remove %s", err, v1alpha1.AnnotationLedger)
		}
		copied.Restored = true
		return create(w, copied)
	}
	before, err := Of(w.Old)
	if err != nil {
		return Change{}, fmt.Errorf("%w: delete the lane and create it again", err)
	}
	if hasLedger {
		if sent, err := Of(w.New); err != nil || !sent.precedes(before) {
			return Change{}, errForged
		}
	}
	return update(w, before, now)
}

// Audit checks that the lane about to be stored holds exactly the ledger that
// Record gives, whatever other webhooks did to it in between.
func Audit(w Write) (Change, error) {
	got, err := Of(w.New)
	if err != nil {
		return Change{}, refusal.Cause{Type: refusal.NoLedger, Message: err.Error() + ": check that the MutatingWebhookConfiguration lanekeeper is installed"}
	}
	var c Change
	if w.Old == nil {
		c, err = create(w, got)
	} else {
		var before Ledger
		if before, err = Of(w.Old); err != nil {
			return Change{}, err
		}
		// The entries of one write share a time, and only Record knew it.
		var recorded time.Time
		if n := len(got.Entries); n > 0 {
			recorded = got.Entries[n-1].Time
		}
		c, err = update(w, before, recorded)
	}
	if err == nil && c.Ledger.String() != w.New.Annotations[v1alpha1.AnnotationLedger] {
		return Change{}, errForged
	}
	return c, err
}

// Idle reports whether an update leaves alone all that the ledger is about. Such
// a write is admitted even if the lane's ledger is missing or unreadable.
func (w Write) Idle() bool {
	if w.Old == nil {
		return false
	}
	entries, err := decisions(w.Old.Annotations, w.New.Annotations)
	return err == nil && len(entries) == 0 && len(changedFields(w.Old.Spec, w.New.Spec)) == 0 &&
		w.Old.Annotations[v1alpha1.AnnotationLedger] == w.New.Annotations[v1alpha1.AnnotationLedger]
}

// create believes only the requesters of the ledger that a restored lane came with: they can
// only narrow who may sign off.
func create(w Write, copied Ledger) (Change, error) {
	c := Change{Write: w, Ledger: Ledger{Version: Version, Restored: copied.Restored}}
	if copied.Restored {
		c.Ledger.Requesters = slices.Clone(copied.Requesters)
		c.Warnings = append(c.Warnings, "this lane came with a ledger, as a copy from a backup does: its requesters are kept, "+
			"its decisions are discarded, and it will not run until someone gives "+v1alpha1.AnnotationRetry+" a new value")
	}
	if c.Ledger.noteRequesters(w); len(c.Ledger.String()) > MaxSize {
		return Change{}, fmt.Errorf("the requesters in %s take more than %d KiB: remove it", v1alpha1.AnnotationLedger, MaxSize>>10)
	}
	entries, err := decisions(nil, w.New.Annotations)
	for _, e := range entries {
		c.Warnings = append(c.Warnings, e.Source()+" does not count, because it is present at creation: to decide, give it a new value")
	}
	return c, err
}

func update(w Write, before Ledger, now time.Time) (Change, error) {
	c := Change{Write: w, Ledger: before, Fields: changedFields(w.Old.Spec, w.New.Spec)}
	entries, err := decisions(w.Old.Annotations, w.New.Annotations)
	if err != nil {
		return Change{}, err
	}
	if len(entries) > maxDecisions {
		return Change{}, fmt.Errorf("one write may hold %d decisions, and this one has %d: split it", maxDecisions, len(entries))
	}
	for _, e := range entries {
		switch {
		case len(e.Note) > MaxNote:
			return Change{}, e.about(fmt.Errorf("the note has %d bytes: shorten it to %d", len(e.Note), MaxNote))
		case e.bypassesBuiltIn():
			// Check would be too late: the API server first refuses a key with two slashes, and cannot say why it matters.
			return Change{}, e.about(errors.New("a built-in requirement cannot be bypassed: only a check that the contract marks bypassable can, by its own name"))
		case slices.ContainsFunc(before.Entries, e.repeats):
			c.Warnings = append(c.Warnings, e.Source()+": already recorded; add a note to make it a new decision")
		default:
			c.add(e, now)
		}
	}
	if len(c.Fields) > 0 {
		c.Ledger.noteRequesters(w)
		if c.amends() {
			c.add(Entry{Kind: Amend, Fields: c.Fields, Note: strings.Join(c.Fields, ", ")}, now)
		}
	}
	c.Ledger.Entries = slices.Concat(before.Entries, c.Added)

	grew := len(c.Added) > 0 || len(c.Ledger.Requesters) > len(before.Requesters)
	firstCancel := len(c.Added) == 1 && c.Added[0].Kind == Cancel && before.Count(Cancel) == 0
	if grew && !firstCancel && len(c.Ledger.String()) > MaxSize {
		return Change{}, fmt.Errorf("the lane's ledger is full (%d KiB): cancel the lane, which always fits, and create a new one", MaxSize>>10)
	}
	return c, nil
}

func (c *Change) add(e Entry, now time.Time) {
	e.Author, e.Time = c.User, now.UTC().Truncate(time.Second)
	e.Resumes = e.Kind == Retry && c.Old.Status.Retry == v1alpha1.RetryResumes
	if !e.Kind.NamesRevision() {
		e.Revision = c.Old.Status.Revision
	}
	c.Added = append(c.Added, e)
}

// precedes reports whether l is what later once was, as in a saved copy of the lane.
func (l Ledger) precedes(later Ledger) bool {
	if len(l.Requesters) > len(later.Requesters) || len(l.Entries) > len(later.Entries) {
		return false
	}
	later.Requesters, later.Entries = later.Requesters[:len(l.Requesters)], later.Entries[:len(l.Entries)]
	later.Unmapped = l.Unmapped // it follows the spec, and is never taken from a copy
	return l.String() == later.String()
}

// started is false again after a prepare run that could not pin a base, so that
// its author can correct a wrong ref.
func started(lane *v1alpha1.AgentLane) bool {
	return lane.Status.Run != nil || lane.Status.BaseCommit != ""
}

// changedFields walks the type, so that a field added to it later cannot escape amend.
func changedFields(before, after v1alpha1.LaneSpec) []string {
	before.Suspend = after.Suspend
	a, b := reflect.ValueOf(before), reflect.ValueOf(after)
	var names []string
	for i := range a.NumField() {
		if !equality.Semantic.DeepEqual(a.Field(i).Interface(), b.Field(i).Interface()) {
			name, _, _ := strings.Cut(a.Type().Field(i).Tag.Get("json"), ",")
			names = append(names, name)
		}
	}
	return names
}
