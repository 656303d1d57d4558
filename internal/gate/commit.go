package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func (d *decider) branch() string {
	if d.continues() != "" {
		return d.Lane.Spec.Head
	}
	return protocol.BranchPrefix(d.Lane.Namespace) + d.Lane.Name
}

// continues returns the commit to push on top of, if the lane started from the branch
// of an earlier one in its workspace, and so has a pull request to update.
func (d *decider) continues() string {
	if d.terms.Repository.Forge == nil || !strings.HasPrefix(d.Lane.Spec.Head, protocol.BranchPrefix(d.Lane.Namespace)) {
		return ""
	}
	return d.status.HeadCommit
}

// producer names the person or the agent whose judgement some Evidence is, if it is anyone's.
func producer(e *v1alpha1.Evidence) string {
	if p := e.Spec.Producer; p.User == "" && p.Agent != "" {
		return fmt.Sprintf("the agent %s, not a person", p.Agent)
	}
	return text.Line(e.Spec.Producer.User, 256)
}

// commitMessage is used unless the agent wrote one.
func (d *decider) commitMessage() string { return text.CommitMessage(d.Lane.Spec.Brief) }

// trailers say how each requirement was met, or that it was skipped.
func (d *decider) trailers() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Lanekeeper-Lane: %s/%s\n%s%s\n", d.Lane.Namespace, d.Lane.Name, protocol.RevisionTrailer, d.status.Revision)
	context := d.status.Context
	if context.Bundle != nil {
		fmt.Fprintf(&b, "Lanekeeper-Context: %s\n", context.Bundle.Digest)
	}
	for _, id := range slices.Concat(context.Cited, context.Used) {
		if !glob.Match([]string{protocol.DraftsGlob}, id) { // drafts are in the commit itself
			fmt.Fprintf(&b, "Lanekeeper-Used: %s\n", text.Line(id, 128))
		}
	}
	for _, r := range d.status.Requirements {
		if !applies(r) && r.Type == v1alpha1.EvidenceSignOff {
			continue
		}
		fmt.Fprintf(&b, "Lanekeeper-%s: %s", r.State, r.Name)
		if e, ok := d.evidence[r.Evidence]; ok && producer(e) != "" {
			b.WriteString(" by " + producer(e))
		}
		if r.State == v1alpha1.StateBypassed {
			b.WriteString("; " + bypassReminder)
		}
		b.WriteString("\n")
	}
	return b.String()
}
