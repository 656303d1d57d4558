package localrun

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

// place is the temporary copy that the checks run in.
type place struct {
	// name is the same for each run in one checkout.
	name, dir string
	copy      *git.LocalCopy
}

// newPlace returns, even with an error, what must be removed.
func newPlace(ctx context.Context, clone *git.LocalClone, base, tree string) (_ *place, err error) {
	// Build caches such as Go's go by the path, so a checkout gets the same one unless it is taken.
	p := &place{name: "lanekeeper-check-" + digest.Hex(12, clone.Top())}
	if p.dir = filepath.Join(os.TempDir(), p.name); os.Mkdir(p.dir, 0o700) != nil {
		if p.dir, err = os.MkdirTemp("", p.name+"-"); err != nil {
			return nil, err
		}
	}
	p.copy, err = clone.Copy(ctx, p.dir, base, tree)
	return p, err
}

// paths are those by which a runner may know the copy.
func (p *place) paths() []string {
	resolved, _ := filepath.EvalSymlinks(p.dir)
	return []string{resolved, p.dir}
}

func (p *place) remove() {
	if p == nil || os.RemoveAll(p.dir) == nil {
		return
	}
	// Tools leave directories that may not be written, as Go does in its module cache.
	_ = filepath.WalkDir(p.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(p.dir)
}

// keepLog replaces the checkout's last log, and returns its path, or nothing if it cannot.
func (p *place) keepLog(log []byte) string {
	cache, err := os.UserCacheDir()
	file := filepath.Join(cache, "lanekeeper", p.name+".log")
	if err != nil || os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, log, 0o600) != nil {
		return ""
	}
	return file
}
