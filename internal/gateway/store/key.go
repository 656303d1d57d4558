package store

import (
	"path"
	"regexp"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

const (
	// formatVersion starts every key, so that a later layout can live beside this one.
	formatVersion = "v1"
	// blobSuffix tells blobs from the names that fileblob uses itself, *.tmp and *.attrs.
	blobSuffix = ".blob"
)

// unfinished matches the file in which fileblob collects an upload.
var unfinished = regexp.MustCompile(`\.blob\.[0-9a-f]+\.tmp$`)

// Key locates a blob. Its parts must be valid names: the gateway sees to that.
type Key string

// dir is a namespace's directory in an area.
func (a Area) dir(namespace string) Key { return Key(formatVersion).Join(string(a), namespace) }

// ArtifactKey takes the lane's UID, so that a later lane of the same name starts empty.
func ArtifactKey(namespace, laneUID, name string) Key {
	return Artifacts.dir(namespace).Join(laneUID, name)
}

// SnapshotKey is shared by the lanes of one workspace, and by no other, whose
// credentials may not reach the repository. That is given as remote.Remote.Key.
func SnapshotKey(namespace, repository, commit string) Key {
	return Snapshots.dir(namespace).Join(digest.Hex(64, repository), commit)
}

// WatchKey holds what the manager and a workspace's watcher last left for each other. It is deleted
// and written again as long as they need it, and is worth nothing once it is older than WatchLife.
func WatchKey(namespace, name string) Key { return Watches.dir(namespace).Join(name) }

// WatchLife is long, so that clocks that differ cannot stop a watch.
const WatchLife = time.Hour

// Dir returns the directory that holds the key. An artifact's is that of its run.
func (k Key) Dir() Key { return Key(path.Dir(string(k))) }

func (k Key) object() string { return string(k) + blobSuffix }

// MemoryKey is the directory of a workspace's memory. Each key that it was ever
// encrypted with has a generation of its own.
func MemoryKey(namespace, generation string) Key {
	return Memory.dir(namespace).Join(generation)
}

// Join returns a key below a directory.
func (k Key) Join(names ...string) Key { return Key(path.Join(string(k), path.Join(names...))) }

// Base returns the key's last name.
func (k Key) Base() string { return path.Base(string(k)) }

// DossierKey is the directory of the copies that a lane's record is made from.
func DossierKey(namespace, laneUID string) Key {
	return Dossiers.dir(namespace).Join(laneUID)
}

// RecordsKey is the directory of the records of every lane that has had a name.
// Each namespace that has had its name has a directory, by its UID.
func RecordsKey(namespace, namespaceUID, lane string) Key {
	return Audit.dir(namespace).Join(namespaceUID, "lanes", lane)
}

// CommitKey is the directory that has an empty blob LANE/RECORD for each record of a commit.
// The ID of a tree, or the digest of a patch, may stand for the commit.
func CommitKey(namespace, namespaceUID, commit string) Key {
	return Audit.dir(namespace).Join(namespaceUID, "commits", commit)
}

// TenantsKey is the directory that has an empty blob for the UID of each namespace with records.
func TenantsKey(namespace string) Key { return Audit.dir(namespace).Join("tenants") }
