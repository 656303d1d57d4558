// Package digest names content by its SHA-256.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
)

// Of returns the digest of data, as "sha256:HEX".
func Of(data []byte) string {
	h := sha256.New()
	h.Write(data)
	return Sum(h)
}

// Sum returns the digest of what was written to a SHA-256 hash.
func Sum(h hash.Hash) string { return "sha256:" + hex.EncodeToString(h.Sum(nil)) }

// JSON returns the digest of plain data: structs, slices, strings and numbers.
func JSON[T any](value T) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // only a type that holds a channel or a function fails
	}
	return Of(data)
}

// Hex returns the first n hex digits of a digest over parts, for use in a name.
func Hex(n int, parts ...string) string { return JSON(parts)[len("sha256:"):][:n] }

// Revision identifies a git tree on a base commit. Commits, times and messages
// stay out of it, so saving the same work twice gives the same revision.
func Revision(baseCommit, tree string) string {
	return Hex(32, "lanekeeper.dev/revision/v1", baseCommit, tree)
}
