package store

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"sync"

	"gocloud.dev/blob"
)

// tree is a volume's directories, for what fileblob does not do with them.
type tree struct {
	root string
	// pruning keeps a directory from going between its creation and that of its first file.
	pruning sync.RWMutex
}

// walk fails at a directory that it cannot read. fileblob would list it as empty,
// and the sweep would then take the logs that its records cite.
func (t *tree) walk(dir string, visit func(*blob.ListObject) error) error {
	return fs.WalkDir(os.DirFS(t.root), dir, func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist): // it was never there, or has gone meanwhile
			return nil
		case err != nil || info.IsDir():
			return err
		}
		return visit(&blob.ListObject{Key: name, Size: info.Size(), ModTime: info.ModTime()})
	})
}

// prune removes the directories that a deleted blob has left empty.
func (t *tree) prune(key Key) {
	t.pruning.Lock()
	defer t.pruning.Unlock()
	for dir := key.Dir(); dir != formatVersion && dir != "."; dir = dir.Dir() {
		if os.Remove(path.Join(t.root, string(dir))) != nil {
			return
		}
	}
}
