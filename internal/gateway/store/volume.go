package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/gcerrors"
)

// openVolume removes the uploads that a killed process left unfinished. A directory must have
// one Store at a time: fileblob keeps writers of one name apart with a lock in the process.
func openVolume(ctx context.Context, dir string) (*Store, error) {
	bucket, err := fileblob.OpenBucket(dir, &fileblob.Options{
		CreateDir:   true,
		DirFileMode: 0o770,
		// A rename cannot cross from /tmp to the volume.
		NoTempDir: true,
		// With no second file beside it, a blob appears in one rename.
		Metadata: fileblob.MetadataDontWrite,
	})
	if err != nil {
		return nil, fmt.Errorf("opening the store at %s: %w", dir, err)
	}
	s := &Store{bucket: bucket, tree: &tree{root: dir}}
	s.create = s.createFile
	if err := s.each(ctx, formatVersion+"/", func(o *blob.ListObject) error {
		if !unfinished.MatchString(o.Key) {
			return nil
		}
		return bucket.Delete(ctx, o.Key)
	}); err != nil {
		return nil, errors.Join(fmt.Errorf("removing unfinished uploads from %s: %w", dir, err), s.Close())
	}
	return s, nil
}

func (s *Store) createFile(ctx context.Context, object string, fill func(io.Writer) error) error {
	ctx, abort := context.WithCancel(ctx)
	defer abort()
	var file *os.File
	s.tree.pruning.RLock()
	w, err := s.bucket.NewWriter(ctx, object, &blob.WriterOptions{
		ContentType: contentType,
		IfNotExist:  true,
		BeforeWrite: func(as func(any) bool) error {
			if !as(&file) {
				return errors.New("the bucket does not write to files")
			}
			return nil
		},
	})
	s.tree.pruning.RUnlock()
	if err != nil {
		return orExists(err)
	}
	// Evidence will cite the blob, so it must outlive a crash of the node, and
	// fileblob flushes neither the file nor its directory.
	if err = fill(w); err == nil {
		err = file.Sync()
	}
	if err != nil {
		abort()
		_ = w.Close() // discards the upload, and reports only that it was aborted
		return err
	}
	if err := w.Close(); err != nil {
		return orExists(err)
	}
	return syncDir(filepath.Dir(file.Name()))
}

func orExists(err error) error {
	if gcerrors.Code(err) == gcerrors.FailedPrecondition {
		return errExists
	}
	return err
}

func syncDir(name string) error {
	dir, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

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
