package protocol

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// SnapshotName names a further snapshot of a commit, such as its history. The recipe is
// all else that decides the content. The snapshot of a commit's own files has the commit's ID.
func SnapshotName(commit string, recipe ...string) string {
	return commit + "." + digest.Hex(32, recipe...)
}

// SnapshotCommit returns the commit that a snapshot belongs to.
func SnapshotCommit(name string) string {
	commit, _, _ := strings.Cut(name, ".")
	return commit
}
