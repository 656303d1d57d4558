package feedback

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// listing holds the base's files in git's order, which is that of their paths' bytes.
type listing []git.File

func (l listing) search(name string) (int, bool) {
	return slices.BinarySearchFunc(l, name, func(f git.File, name string) int { return strings.Compare(f.Path, name) })
}

// entry is zero for a path that is no file.
func (l listing) entry(name string) git.Entry {
	if i, found := l.search(name); found {
		return l[i].Entry
	}
	return git.Entry{}
}

// below returns the files in a directory, at any depth.
func (l listing) below(dir string) listing {
	if dir == "." {
		return l
	}
	from, _ := l.search(dir + "/")
	to, _ := l.search(dir + "0") // the byte after the slash
	return l[from:to]
}

// in returns the files that are directly in a directory.
func (l listing) in(dir string) listing {
	prefix := strings.TrimPrefix(dir+"/", "./")
	var files listing
	for rest := l.below(dir); len(rest) > 0; {
		if sub, _, deeper := strings.Cut(rest[0].Path[len(prefix):], "/"); deeper {
			rest = rest[len(rest.below(prefix+sub)):]
		} else {
			files, rest = append(files, rest[0]), rest[1:]
		}
	}
	return files
}

// maxKeptSize bounds the blobs that a referee keeps, since an agent edits the same manifests again and again.
const maxKeptSize = 4 << 20

// baseReader reads the base's blobs, until done. Most questions need none, so git starts on first use.
func (r *referee) baseReader(ctx context.Context) (read reader, done func()) {
	var blobs *git.Blobs
	read = func(id string) (data []byte, err error) {
		if kept, ok := r.kept.Load(id); ok {
			return []byte(kept.(string)), nil
		}
		if blobs == nil {
			if blobs, err = r.repo.Blobs(ctx); err != nil {
				return nil, err
			}
		}
		if data, err = blobs.Read(id, dependencies.MaxSize); errors.Is(err, git.ErrTooLarge) {
			return nil, policy.ErrTooLarge
		}
		if size := int64(len(data)); err == nil && r.keptSize.Add(size) > maxKeptSize {
			r.keptSize.Add(-size)
		} else if err == nil {
			r.kept.Store(id, string(data))
		}
		return data, err
	}
	return read, func() {
		if blobs != nil {
			blobs.Close()
		}
	}
}
