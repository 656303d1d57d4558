package store

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"gocloud.dev/blob"
)

// Area is one of the store's top directories. Each has a directory for every namespace.
type Area string

// The areas.
const (
	Artifacts Area = "artifacts"
	Audit     Area = "audit"
	Dossiers  Area = "dossiers"
	Memory    Area = "memory"
	Snapshots Area = "snapshots"
	Watches   Area = "watches"
)

var areas = []Area{Artifacts, Audit, Dossiers, Memory, Snapshots, Watches}

// InstallationsKey is the directory that has an empty blob for each installation that
// has used the store, named by the UID of its namespace. It is the first in a sorted copy.
const InstallationsKey Key = formatVersion + "/.installations"

// Entry is a blob of a namespace.
type Entry struct {
	Key     Key
	Area    Area
	Written time.Time
}

// Path returns the names of the key that follow the namespace's.
func (e Entry) Path() []string { return strings.Split(string(e.Key), "/")[3:] }

// Namespaces returns those that have anything in the store, sorted.
func (s *Store) Namespaces(ctx context.Context) ([]string, error) {
	var names []string
	for _, area := range areas {
		dirs, failure := s.bucket.List(&blob.ListOptions{Prefix: string(area.dir("")) + "/", Delimiter: "/"}).All(ctx)
		for dir := range dirs {
			if dir.IsDir {
				names = append(names, path.Base(dir.Key))
			}
		}
		if err := failure(); err != nil {
			return nil, err
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Entries returns all blobs of a namespace. It fails rather than leave any out.
func (s *Store) Entries(ctx context.Context, namespace string) ([]Entry, error) {
	var entries []Entry
	walk := func(dir string, visit func(*blob.ListObject) error) error { return s.each(ctx, dir+"/", visit) }
	if s.tree != nil {
		walk = s.tree.walk
	}
	for _, area := range areas {
		if err := walk(string(area.dir(namespace)), func(o *blob.ListObject) error {
			if key, ok := strings.CutSuffix(o.Key, blobSuffix); ok {
				entries = append(entries, Entry{Key: Key(key), Area: area, Written: o.ModTime})
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return entries, nil
}
