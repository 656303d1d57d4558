// Package audit is the record that outlives a lane: an in-toto statement in a DSSE envelope.
package audit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// The types of a record's three layers.
const (
	PayloadType   = "application/vnd.in-toto+json"
	StatementType = "https://in-toto.io/Statement/v1"
	// PredicateType holds the format's version. Adding a field leaves it as it is.
	PredicateType = "https://lanekeeper.dev/audit/v2"
)

// Statement is an in-toto statement about a lane.
type Statement struct {
	Type          string    `json:"_type"`
	Subject       []Subject `json:"subject"`
	PredicateType string    `json:"predicateType"`
	Predicate     Record    `json:"predicate"`
}

// Subject is something that a statement is about.
type Subject struct {
	Name   string  `json:"name"`
	Digest Digests `json:"digest"`
}

// Digests are in lower-case hex, under the names that in-toto gives the algorithms.
type Digests struct {
	GitCommit string `json:"gitCommit,omitempty"`
	GitTree   string `json:"gitTree,omitempty"`
	SHA256    string `json:"sha256,omitempty"`
}

// Record is all that is kept of a lane.
type Record struct {
	Lane    Lane      `json:"lane"`
	Outcome Outcome   `json:"outcome"`
	Ending  Ending    `json:"ending"`
	Time    time.Time `json:"time"`
	Source  Source    `json:"source"`
	// Bundle is the digest of the signed context bundle.
	Bundle v1alpha1.Digest `json:"bundle,omitempty"`
	// Images are as the kubelet resolved them.
	Images    []string          `json:"images,omitempty"`
	Contracts []ContractVersion `json:"contracts,omitempty"`
	// Evidence is that of every revision, oldest first.
	Evidence []Evidence       `json:"evidence,omitempty"`
	Ledger   decisions.Ledger `json:"ledger"`
	// Artifacts are the logs and other blobs that the rest of the record refers to.
	Artifacts []v1alpha1.Artifact `json:"artifacts,omitempty"`
	// Gaps name what belongs in the record and could not be had.
	Gaps []string `json:"gaps,omitempty"`
}

// Lane is a lane as it ended, without the key to its artifacts.
type Lane struct {
	Namespace string `json:"namespace"`
	// NamespaceUID tells the workspace from an earlier or later one of the same name.
	NamespaceUID types.UID           `json:"namespaceUID"`
	Name         string              `json:"name"`
	UID          types.UID           `json:"uid"`
	Created      time.Time           `json:"created"`
	Spec         v1alpha1.LaneSpec   `json:"spec"`
	Status       v1alpha1.LaneStatus `json:"status"`
}

// Ending is the occasion for a record. Its outcome says how it went.
type Ending string

const (
	// EndingClosed is that of a lane that reached a final phase.
	EndingClosed Ending = "Closed"
	// EndingDeleted is that of a lane that was deleted first.
	EndingDeleted Ending = "Deleted"
	// EndingReverified is that of a lane that had succeeded and was verified again.
	EndingReverified Ending = "Reverified"
)

// Source locates the work in git. A lane that ended early has only some of it.
type Source struct {
	Repository string `json:"repository,omitempty"`
	Base       string `json:"base,omitempty"`
	Tree       string `json:"tree,omitempty"`
	Revision   string `json:"revision,omitempty"`
	// Commit is the one that was published, or that a verify-only lane judged.
	Commit string `json:"commit,omitempty"`
	Branch string `json:"branch,omitempty"`
	// MergeCommit is the forge's word for what the merge made. Only its patch shows that it is this work.
	MergeCommit string `json:"mergeCommit,omitempty"`
}

// ContractVersion is one generation of a contract that applied to the lane.
type ContractVersion struct {
	Namespace   string                `json:"namespace"`
	Name        string                `json:"name"`
	UID         types.UID             `json:"uid"`
	Generation  int64                 `json:"generation"`
	Authors     []string              `json:"authors,omitempty"`
	Annotations map[string]string     `json:"annotations,omitempty"`
	Spec        v1alpha1.ContractSpec `json:"spec"`
}

// Evidence is an object of that kind.
type Evidence struct {
	Name    string                `json:"name"`
	Created time.Time             `json:"created"`
	Spec    v1alpha1.EvidenceSpec `json:"spec"`
}

// ID is the same for a sealing that is repeated, and another once the lane has
// moved on. The IDs under one lane name sort from oldest to newest.
func (r *Record) ID() string {
	status := r.Lane.Status
	state := digest.Hex(8, string(r.Lane.UID), string(r.Ending), string(status.Phase), strconv.Itoa(len(r.Ledger.Entries)))
	progress := status.Sequence + status.ObservedDecisions
	return fmt.Sprintf("%s-%05d-%s", r.Lane.Created.UTC().Format("20060102-150405"), progress, state)
}

// CommitID matches a full commit ID, in lower case.
var CommitID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// PatchKeys are what a record is filed under, beside its commits and its tree. The paths find it where the stored
// diff is not a clone's: it shows text that is in LFS, and the lines around a change may have changed since.
func PatchKeys(d git.PatchDigests) []string {
	return []string{strings.TrimPrefix(d.Patch, "sha256:"), strings.TrimPrefix(d.Paths, "sha256:")}
}

// Reference locates a record among those of a namespace's name.
type Reference struct {
	NamespaceUID string `json:"namespaceUID"`
	Lane         string `json:"lane"`
	ID           string `json:"id"`
}
