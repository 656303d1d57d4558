package feedback

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// maxBorrowedSize bounds the ignored files that are copied, since a pod that fills its disk is evicted.
const maxBorrowedSize = 1 << 30

// borrowIgnored gives a copy of the checkout what setup and builds have left there. Installed packages
// are linked. The rest is copied, because a build that wrote through a link to a directory such as
// target would leave the base's tests compiled there, and newer than the agent's own.
func borrowIgnored(ctx context.Context, checkout, dir string, room int64) error {
	cmd := exec.CommandContext(ctx, "git", "-c", "core.excludesFile="+os.DevNull, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	cmd.Dir = checkout
	listed, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("listing the ignored files: %w", err)
	}
	// Through a root, no link in the tree leads a write back to the checkout.
	to, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer to.Close()
	b := borrower{checkout: checkout, to: to, room: room}
	for name := range strings.FieldsFuncSeq(string(listed), func(r rune) bool { return r == 0 }) {
		name = path.Clean(name)
		if err := errors.Join(to.MkdirAll(path.Dir(name), 0o700), b.borrow(name), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

type borrower struct {
	checkout string
	to       *os.Root
	room     int64
}

// borrow leaves what the copy already has as it is, and leaves out sockets and the like.
func (b *borrower) borrow(name string) error {
	from := join(b.checkout, name)
	info, err := os.Lstat(from)
	switch {
	case err != nil:
	case info.Mode()&fs.ModeSymlink != 0: // a relative one, as to a workspace's package, then stays in the copy
		var target string
		if target, err = os.Readlink(from); err == nil {
			err = b.to.Symlink(target, name)
		}
	case info.IsDir() && installed(name):
		err = b.to.Symlink(from, name)
	case info.IsDir():
		err = b.directory(name)
	case info.Mode().IsRegular():
		err = b.file(name, info)
	}
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// installed reports whether a directory is a package that npm, pip, Bundler or the like has put there.
// Beside those lie scopes, caches and records, which tools write to.
func installed(dir string) bool {
	parent, name := path.Dir(dir), path.Base(dir)
	if strings.HasPrefix(path.Base(parent), "@") {
		parent = path.Dir(parent)
	}
	return slices.Contains([]string{"node_modules", "site-packages", "gems"}, path.Base(parent)) &&
		!strings.ContainsAny(name[:1], ".@") && !strings.HasSuffix(name, ".dist-info")
}

func (b *borrower) directory(name string) error {
	entries, err := os.ReadDir(join(b.checkout, name))
	if err == nil {
		err = b.to.MkdirAll(name, 0o700)
	}
	for i := 0; err == nil && i < len(entries); i++ {
		err = b.borrow(name + "/" + entries[i].Name())
	}
	return err
}

// file keeps the time, by which build tools tell that the tree's own files are newer.
func (b *borrower) file(name string, info fs.FileInfo) error {
	if b.room -= info.Size(); b.room < 0 {
		return errors.New("its ignored files are too large")
	}
	from, err := os.Open(join(b.checkout, name))
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := b.to.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, io.LimitReader(from, info.Size()))
	return errors.Join(err, to.Close(), b.to.Chtimes(name, info.ModTime(), info.ModTime()))
}
