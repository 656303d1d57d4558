package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// Input is what a record is made of.
type Input struct {
	Lane         *v1alpha1.AgentLane
	NamespaceUID types.UID
	// Ledger is zero if the lane's cannot be read.
	Ledger    decisions.Ledger
	Evidence  []v1alpha1.Evidence
	Contracts []ContractVersion
	// Images add to those that the Evidence names.
	Images []string
	// Gaps add to those that Compose finds.
	Gaps   []string
	Ending Ending
	Time   time.Time
}

// Compose makes the statement. It cannot fail: what is missing becomes a gap.
func Compose(in Input) *Statement {
	lane := in.Lane.DeepCopy()
	lane.Status.Artifacts = v1alpha1.ArtifactAccess{}
	r := Record{
		Lane: Lane{
			Namespace: lane.Namespace, NamespaceUID: in.NamespaceUID, Name: lane.Name, UID: lane.UID,
			Created: lane.CreationTimestamp.UTC(), Spec: lane.Spec, Status: lane.Status,
		},
		Ending:    in.Ending,
		Time:      in.Time.UTC().Truncate(time.Second),
		Source:    sourceOf(lane),
		Contracts: slices.Clone(in.Contracts),
		Ledger:    in.Ledger,
	}
	if bundle := lane.Status.Context.Bundle; bundle != nil {
		r.Bundle = bundle.Digest
	}
	images := slices.Clone(in.Images)
	for _, e := range in.Evidence {
		if e.Spec.Lane.UID != lane.UID {
			continue
		}
		r.Evidence = append(r.Evidence, Evidence{Name: e.Name, Created: e.CreationTimestamp.UTC(), Spec: e.Spec})
		// A kubelet may give only the digest, of an image that a run has under its name.
		if image := e.Spec.Producer.Image; !slices.ContainsFunc(in.Images, func(named string) bool { return strings.HasSuffix(named, "@"+image) }) {
			images = append(images, image)
		}
	}
	slices.SortFunc(r.Evidence, func(a, b Evidence) int {
		return cmp.Or(cmp.Compare(a.Spec.Sequence, b.Spec.Sequence), cmp.Compare(a.Name, b.Name))
	})
	slices.SortStableFunc(r.Contracts, func(a, b ContractVersion) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	r.Images, r.Artifacts, r.Gaps = sortedSet(images), r.artifacts(), sortedSet(append(r.gaps(), in.Gaps...))
	r.Outcome = factsOf(lane, r.Ledger, in.Evidence).outcome(&r)
	return &Statement{Type: StatementType, Subject: r.subjects(), PredicateType: PredicateType, Predicate: r}
}

func sourceOf(lane *v1alpha1.AgentLane) Source {
	s := lane.Status
	source := Source{Repository: s.Repository, Base: s.BaseCommit, Tree: s.Tree, Revision: s.Revision, Commit: s.Commit, Branch: s.Branch}
	if lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly {
		source.Commit, source.Branch = s.HeadCommit, lane.Spec.Head
	}
	if s.PullRequest != nil {
		source.MergeCommit = s.PullRequest.MergeCommit
	}
	return source
}

// subjects leave out the base, since in-toto matches by digest alone and the lane
// did not judge it. A statement needs a subject, so the lane's UID is always one.
func (r *Record) subjects() []Subject {
	var subjects []Subject
	if r.Source.Commit != "" {
		subjects = append(subjects, Subject{Name: "commit", Digest: Digests{GitCommit: r.Source.Commit}})
	}
	if r.Source.MergeCommit != "" {
		subjects = append(subjects, Subject{Name: "mergeCommit", Digest: Digests{GitCommit: r.Source.MergeCommit}})
	}
	if r.Source.Tree != "" {
		subjects = append(subjects, Subject{Name: "tree", Digest: Digests{GitTree: r.Source.Tree}})
	}
	// cosign matches only a file's SHA-256, and reads no outcome. This file is what git rev-parse prints.
	if r.Vouches() == nil {
		subjects = append(subjects, textSubject("passed", r.Source.Commit+"\n"))
	}
	return append(subjects, textSubject("lane", string(r.Lane.UID)))
}

func textSubject(name, text string) Subject {
	return Subject{Name: name, Digest: Digests{SHA256: strings.TrimPrefix(digest.Of([]byte(text)), "sha256:")}}
}

func (r *Record) artifacts() []v1alpha1.Artifact {
	s := r.Lane.Status
	cited := []*v1alpha1.Artifact{s.Context.Bundle, s.Change, s.Diff, s.Account}
	for _, run := range s.History {
		cited = append(cited, run.Diff, run.Prompt, run.Log, run.Report)
	}
	for _, e := range r.Evidence {
		cited = append(cited, e.Spec.Log)
	}
	for _, e := range r.Ledger.Entries {
		if e.Forge != nil {
			cited = append(cited, e.Forge.Text)
		}
	}
	var all []v1alpha1.Artifact
	for _, a := range cited {
		if a != nil && !slices.Contains(all, *a) {
			all = append(all, *a)
		}
	}
	return all
}

func (r *Record) gaps() []string {
	var gaps []string
	cite := func(name, by string) {
		if name != "" && !slices.ContainsFunc(r.Evidence, func(e Evidence) bool { return e.Name == name }) {
			gaps = append(gaps, fmt.Sprintf("Evidence %s, on which %s rests, is missing", name, by))
		}
	}
	for _, q := range r.Lane.Status.Requirements {
		if q.State != v1alpha1.StateRunning { // an external check names its Evidence in advance
			cite(q.Evidence, "the requirement "+q.Name)
		}
	}
	for _, e := range r.Evidence {
		cite(e.Spec.ReusedFrom, "Evidence "+e.Name)
	}
	for _, name := range r.Lane.Status.Contracts {
		if !slices.ContainsFunc(r.Contracts, func(c ContractVersion) bool { return c.Namespace+"/"+c.Name == name }) {
			gaps = append(gaps, fmt.Sprintf("the text of contract %s, which applied, is missing", name))
		}
	}
	if r.Ledger.Version == 0 {
		gaps = append(gaps, "the ledger of decisions is missing")
	}
	return gaps
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.DeleteFunc(slices.Compact(list), func(s string) bool { return s == "" })
}
