package decisions

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// MaxNote bounds a decision's note, in bytes.
const MaxNote = protocol.MaxNoteSize

// annotations gives each kind its key, or the prefix of its keys. The decisions
// of one write are recorded in this order.
var annotations = []struct {
	kind Kind
	key  string
}{
	{Verify, v1alpha1.AnnotationVerify},
	{Bypass, v1alpha1.AnnotationBypassPrefix},
	{SignOff, v1alpha1.AnnotationSignOffPrefix},
	{Reject, v1alpha1.AnnotationRejectPrefix},
	{Retry, v1alpha1.AnnotationRetry},
	{Rebase, v1alpha1.AnnotationRebase},
	{Cancel, v1alpha1.AnnotationCancel},
}

const validKeys = v1alpha1.AnnotationSignOffPrefix + "ROLE, " + v1alpha1.AnnotationRejectPrefix + "ROLE, " +
	v1alpha1.AnnotationBypassPrefix + "CHECK, " + v1alpha1.AnnotationVerify + ", " +
	v1alpha1.AnnotationRetry + ", " + v1alpha1.AnnotationRebase + " and " + v1alpha1.AnnotationCancel

// NamesRevision reports whether the kind has a subject, and a value that starts with a revision.
func (k Kind) NamesRevision() bool { return k == SignOff || k == Reject || k == Bypass }

// Source names where in the lane the entry came from.
func (e Entry) Source() string {
	for _, a := range annotations {
		if a.kind == e.Kind {
			return a.key + e.Subject
		}
	}
	return "spec"
}

// bypassesBuiltIn goes by the name alone: no check of a contract is called policy, or has a slash.
func (e Entry) bypassesBuiltIn() bool {
	return e.Kind == Bypass && (e.Subject == protocol.PolicyCheck || strings.Contains(e.Subject, "/"))
}

// repeats reports whether two entries came from the same annotation and value.
func (e Entry) repeats(other Entry) bool {
	return other.Forge == nil && e.Kind == other.Kind && e.Subject == other.Subject && e.Note == other.Note &&
		(!e.Kind.NamesRevision() || e.Revision == other.Revision)
}

// Holds reports whether setting an annotation to a value would only repeat a recorded decision.
func (l Ledger) Holds(key, value string) bool {
	entries, _ := decisions(nil, map[string]string{key: value}) // an unknown key gives no entry
	return len(entries) == 1 && slices.ContainsFunc(l.Entries, entries[0].repeats)
}

// decisions reads the annotations that are new or have a new value. It refuses
// an unknown key of ours, since a misspelt cancel must not pass for done.
func decisions(before, after map[string]string) ([]Entry, error) {
	unread := maps.Clone(after)
	maps.DeleteFunc(unread, func(key, value string) bool {
		old, existed := before[key]
		return existed && old == value || !isOurs(key) || key == v1alpha1.AnnotationLedger
	})
	keys := slices.Sorted(maps.Keys(unread))

	var entries []Entry
	for _, a := range annotations {
		for _, key := range keys {
			subject, ok := strings.CutPrefix(key, a.key)
			if ok && (subject != "") == a.kind.NamesRevision() {
				entries = append(entries, parse(a.kind, subject, unread[key]))
				delete(unread, key)
			}
		}
	}
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(unread)) {
		errs = append(errs, fmt.Errorf("unknown annotation %q: the valid ones are %s", text.Head(key, 128), validKeys))
	}
	return entries, errors.Join(errs...)
}

// isOurs ignores letter case, as the API server does when it validates a key.
func isOurs(key string) bool {
	domain, _, _ := strings.Cut(strings.ToLower(key), "/")
	return strings.HasSuffix("."+domain, "."+v1alpha1.GroupVersion.Group)
}

func parse(kind Kind, subject, value string) Entry {
	e := Entry{Kind: kind, Subject: subject, Note: strings.TrimSpace(value)}
	if kind.NamesRevision() {
		end := strings.IndexFunc(e.Note+" ", unicode.IsSpace)
		e.Revision, e.Note = e.Note[:end], strings.TrimSpace(e.Note[end:])
	}
	return e
}

// Amends reports whether an amendment changed one of some fields. One that lists none may have changed any.
func (e Entry) Amends(fields ...string) bool {
	return len(e.Fields) == 0 || slices.ContainsFunc(fields, func(field string) bool { return slices.Contains(e.Fields, field) })
}

// BypassReminder goes with every mention of a bypass.
const BypassReminder = "verify afterwards by annotating the lane with " + v1alpha1.AnnotationVerify

var verbs = map[Kind]string{
	SignOff: "signed off as", Reject: "rejected the revision as", Bypass: "bypassed the check", Verify: "asked for verification",
	Retry: "asked for a retry", Rebase: "asked for a rebase", Cancel: "cancelled the lane", Amend: "amended the lane",
	Request: "asked for changes", Withdraw: "no longer approves as",
}

// Verb says what the author of such a decision did.
func (k Kind) Verb() string { return verbs[k] }

// Sentence says who decided what, and why.
func (e Entry) Sentence() string {
	sentence := strings.TrimSpace(fmt.Sprintf("%s %s %s", e.Author, e.Kind.Verb(), e.Subject))
	if e.Forge != nil {
		sentence += " on the pull request"
	}
	if e.Note != "" {
		sentence += ": " + e.Note
	}
	return sentence
}

// Annotation gives the key and the value that make a decision about a lane. It
// numbers a value that the lane has had, since only a new one is a new decision.
func Annotation(lane *v1alpha1.AgentLane, e Entry) (key, value string, err error) {
	if key = e.Source(); !isOurs(key) || (e.Subject != "") != e.Kind.NamesRevision() {
		return "", "", fmt.Errorf("%q is no decision", strings.TrimSpace(string(e.Kind)+" "+e.Subject))
	}
	record, err := Of(lane)
	if err != nil {
		return "", "", err
	}
	base := strings.TrimSpace(e.Note)
	if e.Kind.NamesRevision() {
		base = strings.TrimSpace(e.Revision + " " + base)
	}
	current, isSet := lane.Annotations[key]
	value = base
	for n := len(record.Entries) + 1; isSet && current == value || record.Holds(key, value); n++ {
		value = strings.TrimSpace(fmt.Sprintf("%s (decision %d)", base, n))
	}
	return key, value, nil
}
