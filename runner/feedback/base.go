package feedback

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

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
func (l listing) entry(name string) policy.Entry {
	if i, found := l.search(name); found {
		return policy.Entry(l[i].Entry)
	}
	return policy.Entry{}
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

// baseBlobs reads the base's blobs. Most questions need none, so git starts on first use.
type baseBlobs struct {
	repo  *git.Repo
	blobs *git.Blobs
	kept  *keptBlobs
}

// keptBlobs holds the first few MiB that were read, since an agent edits the same manifests again and again.
type keptBlobs struct {
	mutex sync.Mutex
	byID  map[string][]byte
	size  int
}

const maxKeptSize = 4 << 20

func (k *keptBlobs) get(id string) ([]byte, bool) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	data, ok := k.byID[id]
	return slices.Clone(data), ok
}

func (k *keptBlobs) keep(id string, data []byte) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.size+len(data) <= maxKeptSize {
		k.byID[id], k.size = slices.Clone(data), k.size+len(data)
	}
}

func (b *baseBlobs) read(ctx context.Context, id string) ([]byte, error) {
	if data, ok := b.kept.get(id); ok {
		return data, nil
	}
	if b.blobs == nil {
		blobs, err := b.repo.Blobs(ctx)
		if err != nil {
			return nil, err
		}
		b.blobs = blobs
	}
	data, err := b.blobs.Read(id, dependencies.MaxSize)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, policy.ErrTooLarge
	}
	if err == nil {
		b.kept.keep(id, data)
	}
	return data, err
}

func (b *baseBlobs) close() {
	if b.blobs != nil {
		b.blobs.Close()
	}
}
