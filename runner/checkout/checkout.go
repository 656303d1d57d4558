// Package checkout is all that trusted code does with a lane's working tree.
//
// It runs in a container of its own, which has no token and no Secret. Git
// follows links inside a nested .git, and puts what it finds there in error
// messages and even in the tree, so it must have nothing to find.
package checkout

import (
	"context"
	"fmt"
	"io"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The operations. Those that capture print a tree.
const (
	// Fill takes the base and the commit to check out. It comes first.
	Fill = "fill"
	// IgnoreUntracked keeps what is untracked now out of later captures.
	IgnoreUntracked = "ignore-untracked"
	Capture         = "capture"
	CaptureTracked  = "capture-tracked"
)

// layout has a git directory that no other container sees.
var layout = git.Layout{Dir: "/tmp/git", Objects: protocol.ObjectsDir, WorkTree: protocol.WorkspaceDir}

// Main does one operation, and prints its result or its error.
func Main(ctx context.Context, args []string, out io.Writer) (exitCode int) {
	result, err := operate(ctx, args)
	if err != nil {
		fmt.Fprint(out, err)
		return 1
	}
	fmt.Fprint(out, result)
	return 0
}

func operate(ctx context.Context, args []string) (string, error) {
	repo := git.Open(layout)
	switch {
	case len(args) == 3 && args[0] == Fill:
		staged, err := Load(protocol.StagedFile)
		if err != nil {
			return "", err
		}
		return "", staged.Fill(ctx, layout, args[1], args[2])
	case len(args) != 1:
	case args[0] == IgnoreUntracked:
		return "", repo.IgnoreUntracked(ctx)
	case args[0] == Capture:
		return repo.Capture(ctx)
	case args[0] == CaptureTracked:
		return repo.CaptureTracked(ctx)
	}
	return "", fmt.Errorf("%q is no operation on the checkout", args)
}
