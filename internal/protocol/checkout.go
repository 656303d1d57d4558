package protocol

import (
	"slices"
	"strconv"

	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// Limits of a checkout, in bytes. Past them it has what fits.
const (
	// MaxHistorySize bounds a base's history, packed, unless the contract sets a depth.
	MaxHistorySize = 256 << 20
	// MaxLFSSize leaves room in a sandbox for a stored and a working copy.
	MaxLFSSize = 2 << 30
	// MaxLFSFileSize is low because git holds a whole file in memory to filter it.
	MaxLFSFileSize = 512 << 20
)

// SubmoduleSecretDir is where the Secret of one of CheckoutTask.Submodules is mounted.
func SubmoduleSecretDir(position int) string {
	return "/var/run/lanekeeper/submodules/" + strconv.Itoa(position)
}

// CheckoutTask says what agents and checks are to get beside the base's files.
type CheckoutTask struct {
	// Definition is echoed in the report, so it is fixed when the run starts.
	Definition string `json:"definition,omitempty"`
	// Depth is zero for all the history that fits MaxHistorySize.
	Depth      int                `json:"depth,omitempty"`
	Submodules []RepositoryAccess `json:"submodules,omitempty"`
	// HeldOut is fetched too, and kept apart.
	HeldOut []HeldOutSource `json:"heldOut,omitempty"`
}

// CheckoutReport names a StoredCheckout.
type CheckoutReport struct {
	Definition string   `json:"definition,omitempty"`
	Stored     Artifact `json:"stored"`
	// Gap repeats StoredCheckout.Gap.
	Gap string `json:"gap,omitempty"`
	// HeldOut has an entry for each of the task's.
	HeldOut []HeldOutTests `json:"heldOut,omitempty"`
}

// CheckoutVersion is that of StoredCheckout, and of the snapshots that it names.
const CheckoutVersion = 1

// StoredCheckout says what is stored beside a base's files. It is a lane's own
// artifact, so its digest vouches for what git cannot check against the base.
type StoredCheckout struct {
	Version int    `json:"version"`
	URL     string `json:"url"`
	// Branch is the one that the change is for.
	Branch string `json:"branch,omitempty"`
	// History names a snapshot that has the base too. It is empty if the two were too large.
	History string `json:"history,omitempty"`
	// Tags are all that the repository had, by their full names. Only those in History are used.
	Tags map[string]string `json:"tags,omitempty"`
	// Submodules are the commits of those that were fetched, which name their snapshot.
	Submodules []string `json:"submodules,omitempty"`
	// LFS names a snapshot of LFS content.
	LFS string `json:"lfs,omitempty"`
	// Gap says which LFS files stay pointers, if any do.
	Gap string `json:"gap,omitempty"`
}

// RunsCommands reports whether the pod may run something in a checkout. Policy and the scans need none.
func (t Task) RunsCommands() bool {
	return t.Agent != nil || slices.ContainsFunc(t.Checks(), func(c ResolvedCheck) bool { return len(c.Command.Args) > 0 })
}

// LocksPaths reports whether the checkout has files that the sandbox's user must not own.
func (t Task) LocksPaths() bool {
	return t.Agent != nil && slices.ContainsFunc(t.Agent.Feedback.Rules.Forbid, func(rule policy.Forbid) bool { return len(rule.Paths) > 0 })
}
