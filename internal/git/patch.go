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

// PatchDigest identifies what Repo.Patch wrote, byte for byte but for what a new base changes by itself: the
// files' object IDs, and each hunk's line numbers and heading. Unlike git patch-id, it heeds white space.
func PatchDigest(patch io.Reader) (string, error) {
	hash, lines := sha256.New(), bufio.NewReader(patch)
	for start, skip := true, false; ; {
		part, err := lines.ReadSlice('\n')
		if start {
			// A line of a file starts with a space, + or -, and one of a binary patch has no space.
			if skip = bytes.HasPrefix(part, []byte("index ")) || bytes.HasPrefix(part, []byte("@@ ")); skip {
				hash.Write([]byte{part[0], '\n'})
			}
		}
		if !skip {
			hash.Write(part)
		}
		switch start = err == nil; {
		case errors.Is(err, io.EOF):
			return fmt.Sprintf("sha256:%x", hash.Sum(nil)), nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		}
	}
}

// PatchDigest is that of the difference of two trees.
func (r *Repo) PatchDigest(ctx context.Context, from, to string) (string, error) {
	read, write := io.Pipe()
	defer read.Close()
	go func() { write.CloseWithError(r.Patch(ctx, from, to, write)) }()
	return PatchDigest(read)
}
