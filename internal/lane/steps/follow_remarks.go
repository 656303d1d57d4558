package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// relay brings the ledger into line with what people have said on the pull request.
// It goes by what stands there now, so hearing the same twice adds nothing.
func relay(l *state.Lane, remarks []protocol.Remark) {
	var standing []decisions.Entry
	var seen, ignored []string
	for _, r := range remarks {
		seen = append(seen, r.Key())
		if r.Kind != protocol.Approval {
			sendBack(l, r)
			continue
		}
		signOffs, why := approval(l, r)
		if standing = append(standing, signOffs...); why != "" {
			ignored = append(ignored, fmt.Sprintf("The approval by %s does not count: %s.", r.Login, why))
		}
	}
	for i, e := range l.Ledger.Entries {
		if e.Kind == decisions.SignOff && e.Forge != nil && l.Judged(e.Revision) && !l.Ledger.Withdrawn(i) && !slices.ContainsFunc(standing, sameAs(e)) {
			// There is always room for this: it is no larger than the sign-off, and the ledger's limit is half of the API server's.
			l.Relay(decisions.Entry{Kind: decisions.Withdraw, Subject: e.Subject, Revision: e.Revision, Author: e.Author, Time: l.Now.UTC(), Forge: e.Forge})
		}
	}
	l.Pull.Seen, l.Pull.Ignored = state.Last(seen, 1024), lines(ignored, 4, 512)
}

// WatchApproval has the next look check that a sign-off's approval still stands. After a crash,
// the ledger may hold it although the answer of the look that read it was lost.
func WatchApproval(l *state.Lane, e decisions.Entry) {
	if e.Kind != decisions.SignOff || e.Forge == nil {
		return
	}
	r := protocol.Remark{ID: e.Forge.ID, Kind: protocol.Approval, Login: e.Forge.Login, Teams: e.Forge.Teams, Commit: e.Forge.Commit}
	if !slices.Contains(l.Pull.Seen, r.Key()) {
		l.Pull.Seen = append(l.Pull.Seen, r.Key())
	}
}

func sameAs(e decisions.Entry) func(decisions.Entry) bool {
	return func(o decisions.Entry) bool {
		return o.Kind == e.Kind && o.Subject == e.Subject && o.Author == e.Author && o.Forge != nil && o.Forge.ID == e.Forge.ID
	}
}

// entryOf is a remark as a decision about the revision that its commit holds, if that is one of ours.
func entryOf(l *state.Lane, r protocol.Remark, kind decisions.Kind) decisions.Entry {
	e := decisions.Entry{
		Kind: kind, Note: text.Head(r.Note, decisions.MaxNote), Author: l.Terms.ForgeUser(r.Login), Time: r.Time.UTC(),
		Forge: &decisions.Origin{ID: r.ID, Login: r.Login, Teams: r.Teams, Commit: r.Commit, Text: r.Text},
	}
	for _, pushed := range l.Pull.Pushed {
		if pushed.Commit == r.Commit {
			e.Revision = pushed.Revision
		}
	}
	return e
}

// approval records the sign-offs that an approval is, and returns them. why is set if it fails to be one.
func approval(l *state.Lane, r protocol.Remark) (signOffs []decisions.Entry, why string) {
	e, roles := entryOf(l, r, decisions.SignOff), l.Terms.ForgeRoles(r.Login, r.Teams)
	switch {
	case e.Author == "":
		return nil, "the contract's forge.users gives that login no name in the cluster"
	case len(roles) == 0:
		return nil, "the contract's forge.roles gives no role to that login, or to a team in which Lanekeeper can see it"
	case slices.ContainsFunc(l.Spec.AskedBy, func(a v1alpha1.Asker) bool { return strings.EqualFold(a.Login, r.Login) }):
		return nil, "they asked for this lane"
	case !l.Judged(e.Revision):
		return nil, "it is not for the lane's current revision"
	}
	for _, e.Subject = range roles {
		if !recorded(l, e) {
			if late := overtaken(l, e); late != "" {
				why = late
				continue
			} else if l.Ledger.Eligible(e, l.Terms) != nil {
				why = "they asked for this lane, or may have" // the error names users of the cluster, which is not for the pull request
				continue
			}
			record(l, e)
		}
		signOffs = append(signOffs, e)
	}
	return signOffs, why
}

// recorded reports whether the ledger has a sign-off, and has not withdrawn it.
func recorded(l *state.Lane, e decisions.Entry) bool {
	for i, other := range l.Ledger.Entries {
		if sameAs(e)(other) && !l.Ledger.Withdrawn(i) {
			return true
		}
	}
	return false
}

// overtaken says what has voided an approval before the lane read it. The ledger's order would put it after that.
func overtaken(l *state.Lane, e decisions.Entry) string {
	for _, other := range l.Ledger.Entries {
		if other.Time.After(e.Time) && (other.Kind == decisions.Amend || other.Kind == decisions.Reject && other.Subject == e.Subject) {
			return "someone " + other.Kind.Verb() + strings.TrimRight(" "+other.Subject, " ") + " since"
		}
	}
	for _, found := range l.Evidence {
		if len(found.Spec.Moved) > 0 && found.Spec.Revision == e.Revision && found.CreationTimestamp.After(e.Time) && e.Subject == l.Terms.SafeguardReviewer() {
			return "it came before the change's effect on the tests was known"
		}
	}
	return ""
}

// sendBack records, once, what someone wants of the agent.
func sendBack(l *state.Lane, r protocol.Remark) {
	if slices.ContainsFunc(l.Ledger.Entries, func(e decisions.Entry) bool {
		return e.Forge != nil && e.Forge.ID == r.ID && e.Kind != decisions.SignOff && e.Kind != decisions.Withdraw
	}) {
		return
	}
	e := entryOf(l, r, decisions.Request)
	roles := slices.DeleteFunc(l.Terms.ForgeRoles(r.Login, r.Teams), func(role string) bool {
		return e.Author == "" || !requirements.Applies(l.Requirements().Named(requirements.SignOffPrefix+role))
	})
	e.Author, e.Revision = cmp.Or(e.Author, r.Login), cmp.Or(e.Revision, l.Status.Revision)
	retry := l.Stored.Status.Retry
	retried := slices.ContainsFunc(l.Ledger.Entries[l.Status.ObservedDecisions:], func(e decisions.Entry) bool { return e.Kind == decisions.Retry })
	switch {
	case r.Kind == protocol.Objection && len(roles) > 0:
		e.Kind = decisions.Reject
		for _, e.Subject = range roles {
			record(l, e)
		}
		return
	case r.Kind == protocol.Instruction && !retried && (retry == v1alpha1.RetryResumes || retry == v1alpha1.RetryRenews):
		e.Kind, e.Resumes = decisions.Retry, retry == v1alpha1.RetryResumes // it is how a Blocked lane is answered from the forge
	}
	record(l, e)
}

// record stops the lane if the ledger has no room, since what it cannot record may be an objection.
func record(l *state.Lane, e decisions.Entry) {
	if len(l.Ledger.String()) < decisions.MaxSize {
		l.Relay(e)
		return
	}
	l.AttemptOwed = true
	l.Obstruct(reason.LedgerFull, "the ledger has no room for more reviews: cancel the lane, and continue it with a new one", true)
}

// reviewFiles are the latest remarks that are longer than their notes, by the names under which the agent gets them.
func reviewFiles(l *state.Lane) (files map[string]protocol.Artifact, lines []string) {
	const kept = 10
	files = map[string]protocol.Artifact{}
	for _, e := range slices.Backward(l.Ledger.Entries) {
		if e.Forge == nil || e.Forge.Text == nil || len(files) == kept {
			continue
		}
		if name := "review/" + strings.ReplaceAll(e.Forge.Text.Name, "/", "-"); files[name] == (protocol.Artifact{}) {
			files[name], lines = *e.Forge.Text, append(lines, fmt.Sprintf("What %s wrote is cut short here. Read all of it in the file %s", e.Author, protocol.LogFile(name)))
		}
	}
	return files, lines
}
