package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	return r.refresh(ctx)
}

// Lay turns a checkout into one of another tree. It replaces whatever is in the way, and leaves other untracked files.
func (r *Repo) Lay(ctx context.Context, tree string) error {
	return r.run(ctx, nil, nil, "read-tree", "--reset", "-u", "--no-recurse-submodules", tree)
}

func (r *Repo) refresh(ctx context.Context) error {
	return r.run(ctx, nil, nil, "update-index", "-q", "--ignore-submodules", "--refresh")
}

// CheckoutOnly writes those of a tree's files that are wanted.
func (r *Repo) CheckoutOnly(ctx context.Context, tree string, wanted func(path string) bool) error {
	// Through a pipe, two gits would each hold the index at once.
	list, err := os.CreateTemp(filepath.Dir(r.index), "wanted")
	if err != nil {
		return err
	}
	defer os.Remove(list.Name())
	defer list.Close()
	paths, size := bufio.NewWriter(list), 0
	err = r.readTree(ctx, tree, func(path string) {
		if wanted(path) {
			n, _ := paths.WriteString(path + "\x00") // Flush reports the error
			size += n
		}
	})
	if err := errors.Join(err, paths.Flush()); err != nil || size == 0 {
		return err
	}
	return r.run(ctx, io.NewSectionReader(list, 0, int64(size)), nil, "checkout-index", "--index", "-z", "--stdin")
}

// readTree makes a tree the index, visits its paths, and notes what later captures must mind.
func (r *Repo) readTree(ctx context.Context, tree string, visit func(path string)) error {
	if _, err := r.output(ctx, "read-tree", tree); err != nil {
		return err
	}
	var (
		links      []Submodule
		attributes bool
	)
	err := r.eachField(ctx, func(line string) {
		meta, path, _ := strings.Cut(line, "\t")
		if rest, ok := strings.CutPrefix(meta, ModeSubmodule); ok {
			links = append(links, Submodule{Path: path, Commit: strings.Fields(rest)[0]})
		}
		attributes = attributes || filepath.Base(path) == attributesFile
		visit(path)
	}, "ls-files", "-z", "--stage")
	if attributes {
		err = errors.Join(err, r.write(attributesNote, ""))
	}
	return errors.Join(err, r.noteLinks(links))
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
	r, index, cleanup, err := r.withScratchIndex()
	if err != nil {
		return "", err
	}
	defer cleanup()
	if err := copyIndex(r.index, index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}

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
	untouched, err := r.asCheckedOut(ctx, add)
	if err != nil {
		return "", err
	}
	add = slices.DeleteFunc(add, func(path string) bool { return untouched[path] })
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
