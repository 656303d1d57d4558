package git

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const attributesFile = ".gitattributes"

// overrides outranks every .gitattributes in the tree. Only line endings and LFS make a
// file differ from its blob, and no change can mark itself as not worth a diff.
const overrides = "* -ident !working-tree-encoding !diff\n"

// attribute returns its value for each of a tree's files, by that tree's attributes.
func (r *Repo) attribute(ctx context.Context, tree, name string, files []File) (values []string, err error) {
	r, _, cleanup, err := r.withScratchIndex()
	if err != nil {
		return nil, err
	}
	defer cleanup()
	if _, err := r.output(ctx, "read-tree", tree); err != nil {
		return nil, err
	}
	var paths strings.Builder
	for _, f := range files {
		paths.WriteString(f.Path + "\x00")
	}
	n := 0
	err = r.run(ctx, strings.NewReader(paths.String()), &splitter{visit: func(field string) {
		if n++; n%3 == 0 { // a path, the name, the value
			values = append(values, field)
		}
	}}, "check-attr", "--cached", "-z", "--stdin", name)
	return values, err
}

// asCheckedOut returns those of the paths whose files are still as the index was checked out.
// Git takes such a file for changed if its blob disagrees with its attributes, or if those have changed.
func (r *Repo) asCheckedOut(ctx context.Context, paths []string) (map[string]bool, error) {
	same := map[string]bool{}
	// A person's own checkout has no such record of how it was written, and may have filters that fetch.
	if len(paths) == 0 || r.objects == "" || !r.hasAttributes(paths) {
		return same, nil
	}
	scratch, err := os.MkdirTemp(filepath.Dir(r.index), "pristine")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	// With an empty working tree, git takes the attributes from the index.
	pristine := r.with([]string{"GIT_WORK_TREE=" + scratch}, nil)
	pristine.workTree = scratch
	if err := pristine.feed(ctx, paths, "checkout-index"); err != nil {
		return nil, err
	}
	for _, path := range paths {
		same[path] = sameFile(filepath.Join(scratch, path), filepath.Join(r.workTree, path))
	}
	return same, nil
}

// hasAttributes reports whether Checkout wrote any attributes, or the paths have some.
func (r *Repo) hasAttributes(paths []string) bool {
	return exists(r.path(attributesNote)) || strings.Contains(strings.Join(paths, "\x00"), attributesFile)
}

// attributesNote is a file that Checkout leaves in the git directory if the tree has attributes.
const attributesNote = "has-attributes"

// sameFile compares two regular files as git would: by content, and by whether their owner may run them.
func sameFile(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	if errors.Join(errA, errB) != nil || !infoA.Mode().IsRegular() || (infoA.Mode()^infoB.Mode())&(fs.ModeType|0o100) != 0 || infoA.Size() != infoB.Size() {
		return false
	}
	sumA, errA := sum(a)
	sumB, errB := sum(b)
	return errors.Join(errA, errB) == nil && bytes.Equal(sumA, sumB)
}

func sum(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}

// lentAttributes also turns conversion off for the files that git would show as changed in a new checkout.
func (r *Repo) lentAttributes(ctx context.Context) (string, error) {
	if !r.hasAttributes(nil) {
		return overrides, nil
	}
	lines := []byte(overrides)
	err := r.eachField(ctx, func(path string) {
		lines = append(lines, '/')
		for _, c := range []byte(path) {
			if !plain(rune(c)) {
				c = '?'
			}
			lines = append(lines, c)
		}
		lines = append(lines, " -text !eol !filter\n"...)
	}, "diff-files", "-z", "--name-only", "--ignore-submodules")
	return string(lines), err
}

// plain reports whether a character means only itself, to a shell and in a pattern.
func plain(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.ContainsRune("._/-", c)
}
