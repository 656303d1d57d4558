package feedback

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// referee judges a question as the tree check would judge its outcome.
type referee struct {
	// The rules are split, because a package that a manifest already holds is
	// excused, and a path that is already changed is not.
	paths, packages *policy.Policy
	scope           []string
	readOnly        bool
	repo            *git.Repo
	commit          string
	base            func() (listing, error)
	// kept holds the first blobs that were read, by ID.
	kept     sync.Map
	keptSize atomic.Int64
}

func newReferee(task protocol.AgentTask, repo *git.Repo, commit string) (*referee, error) {
	var paths, packages policy.Rules
	for _, rule := range task.Feedback.Rules.Forbid {
		paths.Forbid = append(paths.Forbid, policy.Forbid{Name: rule.Name, Reason: rule.Reason, Paths: rule.Paths})
		if len(rule.Dependencies) > 0 {
			packages.Forbid = append(packages.Forbid, policy.Forbid{Name: rule.Name, Reason: rule.Reason, Dependencies: rule.Dependencies})
		}
	}
	r := &referee{scope: task.Feedback.Scope, readOnly: task.ReadOnly(), repo: repo, commit: commit}
	r.base = sync.OnceValues(func() (listing, error) { return repo.Files(context.Background(), commit) })
	var err error
	if r.paths, err = policy.Compile(paths); err == nil && len(packages.Forbid) > 0 {
		r.packages, err = policy.Compile(packages)
	}
	return r, err
}

func (r *referee) judge(ctx context.Context, q question) ([]policy.Violation, error) {
	base, err := r.base()
	if err != nil {
		return nil, err
	}
	if r.readOnly {
		return r.judgeReadOnly(q, base), nil
	}
	changes := changesOf(q.Files, base, r.commit)
	violations, err := violationsOf(r.paths, changes, r.scope, func(string) ([]byte, error) { return nil, policy.ErrTooLarge })
	if err != nil || r.packages == nil {
		return violations, err
	}

	read, done := r.baseReader(ctx)
	defer done()
	written, err := r.judgeManifests(q.Files, changes, base, read)
	if err != nil {
		return nil, err
	}
	installed, err := r.judgeInstalls(q.Installs, base, read)
	return slices.Concat(violations, written, installed), err
}

// mayIgnore reports whether one of the files is new. What the base tracks is never ignored.
func (r *referee) mayIgnore(files []file) bool {
	base, _ := r.base() // judge has reported the error
	return slices.ContainsFunc(files, func(f file) bool { return f.Action != actionDelete && base.entry(f.Path) == git.Entry{} })
}

// changesOf returns how the files would differ from the base. What undoes a change is not among them.
func changesOf(files []file, base listing, commit string) []git.Change {
	changes := map[string]git.Change{}
	budget := git.MaxChangedFiles
	for _, f := range files {
		old, blob := base.entry(f.Path), f.Blob.like(commit)
		tracked := old != git.Entry{}
		switch {
		case f.Action == actionDelete && tracked:
			changes[f.Path] = git.Change{Path: f.Path, Old: old}
		case f.Action == actionDelete:
			below := base.below(f.Path)
			below = below[:min(len(below), budget)]
			budget -= len(below)
			for _, b := range below {
				changes[b.Path] = git.Change{Path: b.Path, Old: b.Entry}
			}
		case !tracked && f.Ignored:
		case tracked && f.Action == actionWrite && blob == old.ID,
			// Content that cannot be told may be the base's, if the file is changed now.
			tracked && f.Action == actionRewrite && blob != old.ID:
			delete(changes, f.Path)
		default:
			if f.Action == actionRewrite || blob == "" {
				blob = unknownBlob
			}
			changes[f.Path] = git.Change{Path: f.Path, Old: old, New: git.Entry{Mode: modeFile, ID: blob}}
		}
	}
	return slices.Collect(maps.Values(changes))
}

const (
	modeFile    = "100644"
	unknownBlob = "unknown"
)

type reader = func(id string) ([]byte, error)

// violationsOf is Judge, except that a manifest may be unreadable half-way through editing.
func violationsOf(p *policy.Policy, changes []git.Change, scope []string, read reader) ([]policy.Violation, error) {
	verdict, err := p.Judge(changes, scope, read)
	return slices.DeleteFunc(verdict.Violations, func(v policy.Violation) bool { return v.Rule == policy.RuleReadableManifests }), err
}

// deniedLines is how many violations a denial spells out.
const deniedLines = 10

func denial(violations []policy.Violation, base string) string {
	return fmt.Sprintf("%s\n\nNothing in this call was done. The finished change is judged by the same rules, so do not try another route: "+
		"do the task without this, or say in your report why it cannot be done. To undo a change to a file, run: git restore --source=%.12s -- PATH",
		policy.Summary(violations, deniedLines), base)
}

// ruleReadOnly denies writes in a run that is only for its answer.
const ruleReadOnly = "read-only"

// judgeReadOnly denies every write in the checkout, to ignored files too, unless it undoes one.
func (r *referee) judgeReadOnly(q question, base listing) (violations []policy.Violation) {
	const reason = "Only your answer counts. Keep scratch files in $HOME."
	files := slices.Clone(q.Files)
	for i := range files {
		files[i].Ignored = false
	}
	for _, change := range changesOf(files, base, r.commit) {
		violations = append(violations, policy.Violation{Rule: ruleReadOnly, Reason: reason, File: change.Path, Detail: "is in a read-only checkout"})
	}
	slices.SortFunc(violations, func(a, b policy.Violation) int { return strings.Compare(a.File, b.File) })
	for _, i := range q.Installs {
		violations = append(violations, policy.Violation{Rule: ruleReadOnly, Reason: reason, Detail: "installing " + i.Name + " writes to a read-only checkout"})
	}
	return violations
}
