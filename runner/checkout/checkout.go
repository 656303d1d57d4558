// Package checkout is all that trusted code does with a lane's working tree.
//
// It runs in a container of its own, which has no token and no Secret. Git
// follows links inside a nested .git, and puts what it finds there in error
// messages and even in the tree, so it must have nothing to find.
package checkout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The operations. Those that capture print a tree, and Capture may add a line that says what the tree lacks.
const (
	// Fill takes the base and the commit to check out. It comes first.
	Fill = "fill"
	// Lay takes a tree, and makes the tracked files that tree's.
	Lay = "lay"
	// IgnoreUntracked keeps what is untracked now out of later captures.
	IgnoreUntracked = "ignore-untracked"
	Capture         = "capture"
	CaptureTracked  = "capture-tracked"
	// filter takes directories, and serves git as lfs.Filter.
	filter = "lfs-filter"
)

// Filter is the command that any container of a sandboxed pod can give git for LFS files.
const Filter = protocol.SharedRunner + " " + protocol.CommandCheckout + " " + filter

// layout has a git directory that no other container sees.
var layout = git.Layout{Dir: "/tmp/git", Objects: protocol.ObjectsDir, WorkTree: protocol.WorkspaceDir, Filter: Filter}

// Main does one operation, and prints its result or its error.
func Main(ctx context.Context, args []string, out io.Writer) (exitCode int) {
	if len(args) > 1 && args[0] == filter {
		return ServeFilter(args[1:])
	}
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
	case len(args) == 2 && args[0] == Lay:
		return "", repo.Lay(ctx, args[1])
	case len(args) != 1:
	case args[0] == IgnoreUntracked:
		return "", repo.IgnoreUntracked(ctx)
	case args[0] == Capture:
		return Take(ctx, repo)
	case args[0] == CaptureTracked:
		return TakeTracked(ctx, repo)
	}
	return "", fmt.Errorf("%q is no operation on the checkout", args)
}

// ServeFilter is lfs.Filter on the process's own input and output.
func ServeFilter(args []string) (exitCode int) {
	var dirs []lfs.Dir
	for _, arg := range args {
		dirs = append(dirs, lfs.Dir(arg))
	}
	if err := lfs.Filter(os.Stdin, os.Stdout, dirs...); err != nil {
		fmt.Fprintln(os.Stderr, "the LFS filter:", err)
		return 1
	}
	return 0
}

// Take is the operation Capture.
func Take(ctx context.Context, repo *git.Repo) (string, error) {
	tree, err := repo.Capture(ctx)
	if err != nil {
		return "", err
	}
	tree, writes, err := repo.SettleSubmodules(ctx, tree, true)
	if err != nil || len(writes) == 0 {
		return tree, err
	}
	return tree + "\n" + inSubmodules(writes), nil
}

// TakeTracked is the operation CaptureTracked.
func TakeTracked(ctx context.Context, repo *git.Repo) (string, error) {
	tree, err := repo.CaptureTracked(ctx)
	if err != nil {
		return "", err
	}
	tree, writes, err := repo.SettleSubmodules(ctx, tree, false)
	if err == nil && len(writes) > 0 {
		err = errors.New("it changed " + inSubmodules(writes))
	}
	return tree, err
}

func inSubmodules(paths []string) string {
	return fmt.Sprintf("%s in a submodule, such as %q", text.Count(len(paths), "path"), text.Line(paths[0], 200))
}
