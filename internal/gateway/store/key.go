package store

import (
	"path"
	"regexp"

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

// ArtifactKey takes the lane's UID, so that a later lane of the same name starts empty.
func ArtifactKey(namespace, laneUID, name string) Key {
	return Key(path.Join(formatVersion, "artifacts", namespace, laneUID, name))
}

// SnapshotKey is shared by the lanes of one workspace, and by no other, whose
// credentials may not reach the repository. That is given as remote.Remote.Key.
func SnapshotKey(namespace, repository, commit string) Key {
	return Key(path.Join(formatVersion, "snapshots", namespace, digest.Hex(64, repository), commit))
}

// Dir returns the directory that holds the key. An artifact's is that of its run.
func (k Key) Dir() Key { return Key(path.Dir(string(k))) }

func (k Key) object() string { return string(k) + blobSuffix }
