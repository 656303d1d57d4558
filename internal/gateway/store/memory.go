package store

import (
	"context"
	"path"

	"gocloud.dev/gcerrors"
)

// MemoryKey is the directory of a workspace's memory. Each key that it was ever
// encrypted with has a generation of its own.
func MemoryKey(namespace, generation string) Key {
	return Key(path.Join(formatVersion, "memory", namespace, generation))
}

// Join returns a key below a directory.
func (k Key) Join(names ...string) Key { return Key(path.Join(string(k), path.Join(names...))) }

// Base returns the key's last name.
func (k Key) Base() string { return path.Base(string(k)) }

// Delete removes a blob, if it is there.
func (s *Store) Delete(ctx context.Context, key Key) error {
	if err := s.bucket.Delete(ctx, key.object()); err != nil && gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	if s.tree != nil {
		s.tree.prune(key)
	}
	return nil
}
