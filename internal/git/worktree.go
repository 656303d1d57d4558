package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Checkout fills the working tree from a tree, which later captures start from.
// Files that are already there stay, whoever owns them.
func (r *Repo) Checkout(ctx context.Context, tree string) error {
	if err := r.CheckoutOnly(ctx, tree, func(path string) bool {
		_, err := os.Lstat(filepath.Join(r.workTree, path))
		return err != nil
	}); err != nil {
		return err
	}
	_, err := r.output(ctx, "update-index", "-q", "--ignore-submodules", "--refresh")
	return err
}

// CheckoutOnly writes those of a tree's files that are wanted.
func (r *Repo) CheckoutOnly(ctx context.Context, tree string, wanted func(path string) bool) error {
	if _, err := r.output(ctx, "read-tree", tree); err != nil {
		return err
	}
	// Through a pipe, two gits would each hold the index at once.
	list, err := os.CreateTemp(filepath.Dir(r.index), "wanted")
	if err != nil {
		return err
	}
	defer os.Remove(list.Name())
	defer list.Close()
	paths, size := bufio.NewWriter(list), 0
	err = r.eachField(ctx, func(path string) {
		if wanted(path) {
			n, _ := paths.WriteString(path + "\x00") // Flush reports the error
			size += n
		}
	}, "ls-files", "-z")
	if err := errors.Join(err, paths.Flush()); err != nil || size == 0 {
		return err
	}
	return r.run(ctx, io.NewSectionReader(list, 0, int64(size)), nil, "checkout-index", "--index", "-z", "--stdin")
}

// Lend gives the working tree a .git of its own, with commit checked out on a
// branch. It borrows this repository's objects; nothing here ever reads it back.
func (r *Repo) Lend(ctx context.Context, base, commit string) error {
	objects, err := r.output(ctx, "rev-parse", "--path-format=absolute", "--git-path", "objects")
	if err != nil {
		return err
	}
	dir := filepath.Join(r.workTree, ".git")
	lent := Open(Layout{Dir: dir, WorkTree: r.workTree})
	if _, err := lent.output(ctx, "init", "--quiet", "--template=", "--initial-branch=lane", "--object-format="+objectFormat(base)); err != nil {
		return err
	}
	for name, content := range map[string]string{
		"objects/info/alternates": objects,
		"shallow":                 base,
		"refs/heads/base":         base,
		"refs/heads/lane":         commit,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content+"\n"), 0o664); err != nil {
			return err
		}
	}
	// Otherwise restoring a file could convert its line endings, which would count as a change.
	if err := lent.write("info/attributes", verbatim); err != nil {
		return err
	}
	if err := lent.configure("[user]\n\tname = Agent\n\temail = agent@lanekeeper.invalid\n"); err != nil {
		return err
	}
	return copyIndex(r.index, filepath.Join(dir, "index"))
}

// copyIndex keeps the time, by which git tells whose cached status it cannot trust.
func copyIndex(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o664)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err := errors.Join(err, target.Close()); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

// Capture stores the working tree, without ignored files, and returns its tree.
//
// It avoids git add, which runs git status inside each submodule, and so obeys
// whatever configuration an agent has left there. Git leaves out the paths that it
// would refuse to check out, such as GIT~1.
func (r *Repo) Capture(ctx context.Context) (string, error) { return r.capture(ctx, true) }

// CaptureTracked is Capture without untracked files.
func (r *Repo) CaptureTracked(ctx context.Context) (string, error) { return r.capture(ctx, false) }

func (r *Repo) capture(ctx context.Context, withUntracked bool) (string, error) {
	// Each capture has a copy of the index. Git compares times by the second, so a
	// status cached by one capture could hide a backdated edit from the next.
	scratch, err := os.MkdirTemp(filepath.Dir(r.index), "capture")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	index := filepath.Join(scratch, "index")
	if err := copyIndex(r.index, index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	r = r.with([]string{"GIT_INDEX_FILE=" + index}, nil)

	fields, err := r.fields(ctx, "diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty")
	if err != nil {
		return "", err
	}
	var add, remove []string
	for i := 0; i+1 < len(fields); i += 2 {
		// A directory in place of a file is new, whether or not it is a repository.
		if status, path := fields[i], fields[i+1]; status == "D" || status == "T" && r.isDirectory(path) {
			remove = append(remove, path)
		} else {
			add = append(add, path)
		}
	}
	if err := r.feed(ctx, remove, "update-index", "--force-remove"); err != nil {
		return "", err
	}
	if withUntracked {
		untracked, err := r.untracked(ctx)
		if err != nil {
			return "", err
		}
		add = append(add, untracked...)
	}
	if err := r.checkFiles(add); err != nil {
		return "", err
	}
	if err := r.feed(ctx, add, "update-index", "--add", "--remove", "--replace"); err != nil {
		return "", err
	}
	return r.output(ctx, "write-tree")
}

func (r *Repo) isDirectory(path string) bool {
	info, err := os.Lstat(filepath.Join(r.workTree, path))
	return err == nil && info.IsDir()
}
