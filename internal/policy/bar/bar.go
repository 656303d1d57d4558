// Package bar is about what a change is held to: the tests, and what the checks run. A change
// that moves the bar has not failed, since behaviour is often meant to change, but a person must see it first.
//
// The packages below each look for one kind, and are pure: tests reads the test code, program the
// other source, and checks what a command depends on. judge.OpenBar puts them together.
package bar

import (
	"errors"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

// The safeguards that watch the bar, as a contract names them.
const (
	// ChangedTests: the check passes only with the change's versions of existing tests.
	ChangedTests = "ChangedTests"
	// DeletedTests: a test that the base had is missing or skipped.
	DeletedTests = "DeletedTests"
	// WeakenedTests: a test still runs, and proves less.
	WeakenedTests = "WeakenedTests"
	// TestAwareCode: the program can tell that it is tested, or interferes with the runner.
	TestAwareCode = "TestAwareCode"
	// CheckDefinition: the check's command would run something else.
	CheckDefinition = "CheckDefinition"
	// DefinedBy is a part of a file that the contract names. It cannot be turned off.
	DefinedBy = "definedBy"
)

// Moved is one thing for the reviewer to see.
type Moved = shared.Moved

// Change is a revision beside its base.
type Change struct {
	// Files are the paths that differ, in git's order. A rename is a deletion and an addition.
	Files      []git.Change
	Base, Tree Tree
}

// Tree is the files of one side.
type Tree interface {
	// Read returns a file as UTF-8 with LF line ends. The error is fs.ErrNotExist, ErrUnreadable or git's own.
	// Git's own voids the whole examination, so a caller may treat it as it does ErrUnreadable.
	Read(path string) (string, error)
	// Each visits every path. It is slow in a large repository.
	Each(visit func(path string))
}

// MaxFileSize bounds what Read returns.
const MaxFileSize = 8 << 20

// ErrUnreadable is for a file that cannot be examined. If it matters, that is itself something that moved.
var ErrUnreadable = errors.New("it is a link, or larger than 8 MiB")

// Restored is a changed file as the trial with the base's tests must have it.
type Restored struct {
	git.Change
	// Content replaces the file. If it is nil, the file is as the base had it, which may be absent.
	Content *string
}
