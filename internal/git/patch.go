package git

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
)

// PatchDigests identify what Repo.Patch wrote.
type PatchDigests struct {
	// Patch is of every byte but those that a new base changes by itself: a text file's object IDs, how alike
	// a renamed file stayed, and each hunk's line numbers and heading. Unlike git patch-id, it heeds white space.
	Patch string
	// Paths is only of the files' names. It serves to search, and proves nothing.
	Paths string
}

// DigestPatch holds no more of a patch than a part of a line.
func DigestPatch(patch io.Reader) (PatchDigests, error) {
	whole, paths, lines := sha256.New(), sha256.New(), bufio.NewReader(patch)
	var (
		to     io.Writer
		ids    []byte
		binary bool
	)
	for start := true; ; {
		part, err := lines.ReadSlice('\n')
		// A line of a file starts with a space, + or -, and one of a binary patch has none of these words.
		switch has := func(prefix string) bool { return bytes.HasPrefix(part, []byte(prefix)) }; {
		case !start:
		case has("diff --git "):
			to, binary = io.MultiWriter(whole, paths), false
		case has("GIT binary patch"):
			// The IDs name both versions in full, while the lines that follow depend on git's zlib.
			whole.Write(ids)
			to, binary = io.Discard, true
		case has("index "):
			to, ids = io.Discard, bytes.Clone(part)
		case has("@@ "):
			whole.Write([]byte("@@\n"))
			to = io.Discard
		case binary, has("similarity index "):
			to = io.Discard
		default:
			to = whole
		}
		_, _ = to.Write(part) // a hash takes all
		switch start = err == nil; {
		case errors.Is(err, io.EOF):
			return PatchDigests{fmt.Sprintf("sha256:%x", whole.Sum(nil)), fmt.Sprintf("sha256:%x", paths.Sum(nil))}, nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return PatchDigests{}, err
		}
	}
}

// PatchDigest is the same for the same patch on another base.
func PatchDigest(patch io.Reader) (string, error) {
	digests, err := DigestPatch(patch)
	return digests.Patch, err
}

// DigestPatch is that of the difference of two trees.
func (r *Repo) DigestPatch(ctx context.Context, from, to string) (PatchDigests, error) {
	read, write := io.Pipe()
	defer read.Close()
	go func() { write.CloseWithError(r.Patch(ctx, from, to, write)) }()
	return DigestPatch(read)
}

// PatchDigest is that of the difference of two trees.
func (r *Repo) PatchDigest(ctx context.Context, from, to string) (string, error) {
	digests, err := r.DigestPatch(ctx, from, to)
	return digests.Patch, err
}
