// Package lfs reads and writes what Git LFS does: pointers, a directory of objects,
// git's filter protocol and the batch API. Unlike git-lfs, it takes no setting from a repository.
package lfs

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strconv"
)

// MaxPointerSize is the specification's bound.
const MaxPointerSize = 1024

// Pointer stands in a tree for a file's content.
type Pointer struct {
	// OID is the content's SHA-256, in hex.
	OID  string `json:"oid"`
	Size int64  `json:"size"`
}

// pointerForm is as lenient as git-lfs, so that all it would fetch is taken for a pointer.
var pointerForm = regexp.MustCompile(`^(?:ext-\d\S* \S+(?:\r?\n)+)*version (?:https://(?:git-lfs|hawser)\.github\.com/spec/v1|http://git-media\.io/v/2)(?:\r?\n)+` +
	`(?:ext-\d\S* \S+(?:\r?\n)+)*oid sha256:([0-9a-f]{64})(?:\r?\n)+(?:ext-\d\S* \S+(?:\r?\n)+)*size \+?(\d+)(?:(?:\r?\n)+ext-\d\S* \S+)*$`)

// Parse reports whether a blob is a pointer.
func Parse(blob []byte) (Pointer, bool) {
	if len(blob) >= MaxPointerSize {
		return Pointer{}, false
	}
	m := pointerForm.FindSubmatch(bytes.TrimSpace(blob))
	if m == nil {
		return Pointer{}, false
	}
	size, err := strconv.ParseInt(string(m[2]), 10, 64)
	return Pointer{OID: string(m[1]), Size: size}, err == nil
}

// Blob is the pointer as a tree holds it. That of an empty file is empty.
func (p Pointer) Blob() []byte {
	if p.Size == 0 {
		return nil
	}
	return fmt.Appendf(nil, "version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", p.OID, p.Size)
}

// Compare puts the smaller first.
func Compare(a, b Pointer) int { return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.OID, b.OID)) }
