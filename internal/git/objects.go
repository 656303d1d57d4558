package git

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// The modes of tree entries that are not plain files.
const (
	ModeSymlink   = "120000"
	ModeSubmodule = "160000"
)

// File is an entry of a tree, at any depth.
type File struct {
	Path string
	Entry
}

// Entry is a file's mode and object. It is zero for a file that is absent.
type Entry struct{ Mode, ID string }

// Absent reports whether there is nothing at the path.
func (e Entry) Absent() bool { return e == Entry{} }

// Link reports whether the entry is a symbolic link or a submodule.
func (e Entry) Link() bool { return e.Mode == ModeSymlink || e.Mode == ModeSubmodule }

// Change is a path whose entry differs between two trees.
type Change struct {
	Path     string
	Old, New Entry
}

// Tree returns the tree of a commit.
func (r *Repo) Tree(ctx context.Context, commit string) (string, error) {
	return r.output(ctx, "rev-parse", "--verify", "--end-of-options", commit+"^{tree}")
}

// EachFile visits a tree's files in the order of their paths' bytes, and holds none.
func (r *Repo) EachFile(ctx context.Context, tree string, visit func(File)) error {
	return r.eachField(ctx, func(line string) {
		meta, path, _ := strings.Cut(line, "\t")
		parts := strings.Fields(meta) // mode, type, object
		visit(File{Path: path, Entry: Entry{Mode: parts[0], ID: parts[2]}})
	}, "ls-tree", "-r", "-z", "--full-tree", tree)
}

// Files lists a tree.
func (r *Repo) Files(ctx context.Context, tree string) (files []File, err error) {
	if err := r.EachFile(ctx, tree, func(f File) { files = append(files, f) }); err != nil {
		return nil, err
	}
	return files, nil
}

// Changes compares two trees. A rename is a deletion and an addition, so that both sides count.
func (r *Repo) Changes(ctx context.Context, from, to string) ([]Change, error) {
	changes := []Change{}
	err := r.eachChange(ctx, func(c Change, _ bool) { changes = append(changes, c) }, "--no-renames", from, to)
	return changes, err
}

// eachChange visits what git diff-tree finds. A rename has its new path.
func (r *Repo) eachChange(ctx context.Context, visit func(c Change, renamed bool), args ...string) error {
	fields, err := r.fields(ctx, append([]string{"diff-tree", "-r", "-z", "--ignore-submodules=none"}, args...)...)
	entry := func(mode, id string) Entry {
		if mode == "000000" {
			return Entry{}
		}
		return Entry{Mode: mode, ID: id}
	}
	for i := 0; i+1 < len(fields); i += 2 {
		meta := strings.Fields(strings.TrimPrefix(fields[i], ":")) // two modes, two objects, a letter
		renamed := meta[4][0] == 'R'
		if renamed { // the old path comes first
			i++
		}
		visit(Change{Path: fields[i+1], Old: entry(meta[0], meta[2]), New: entry(meta[1], meta[3])}, renamed)
	}
	return err
}

// Patch writes the difference of two trees in the form that git apply takes.
func (r *Repo) Patch(ctx context.Context, from, to string, w io.Writer) error {
	return r.run(ctx, nil, w, "diff-tree", "-r", "-p", "--binary", "--find-renames", "--ignore-submodules=none", from, to)
}

// CommitOn is Commit at the time of the newest parent. An earlier one would end git log --since at this commit.
func (r *Repo) CommitOn(ctx context.Context, tree, message string, parents ...string) (string, error) {
	newest, err := r.output(ctx, append([]string{"log", "--max-count=1", "--format=%ct"}, parents...)...)
	if err != nil {
		return "", err
	}
	seconds, _ := strconv.ParseInt(strings.TrimSpace(newest), 10, 64) // git prints nothing for a date that it cannot read
	return r.Commit(ctx, tree, parents[0], message, time.Unix(seconds, 0), parents[1:]...)
}

// Commit makes a commit that depends on nothing but its arguments, and the signer if there is one.
func (r *Repo) Commit(ctx context.Context, tree, parent, message string, at time.Time, moreParents ...string) (string, error) {
	var env []string
	by := cmp.Or(r.signer, &Signer{Name: committerName, Email: committerEmail})
	for _, who := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, who+"_NAME="+by.Name, who+"_EMAIL="+by.Email, fmt.Sprintf("%s_DATE=@%d +0000", who, at.Unix()))
	}
	args := []string{"commit-tree", tree, "-p", parent}
	for _, other := range moreParents {
		args = append(args, "-p", other)
	}
	if r.signer != nil {
		args = append(args, "--gpg-sign")
	}
	return r.with(env, nil).pipe(ctx, strings.NewReader(message), args...)
}

const (
	committerName  = "Lanekeeper"
	committerEmail = "noreply@lanekeeper.dev"
)

// Holds reports whether a commit is exactly tree on top of parents.
func (r *Repo) Holds(ctx context.Context, commit, tree string, parents ...string) (bool, error) {
	// The raw object, because a shallow history hides parents from every other command.
	raw, err := r.output(ctx, "cat-file", "commit", commit)
	return strings.HasPrefix(raw, fmt.Sprintf("tree %s\nparent %s\nauthor ", tree, strings.Join(parents, "\nparent "))), err
}
