package feedback

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"strings"
	"syscall"
	"time"
)

// join does not clean: after a link, ".." is not the way back.
func join(dir, name string) string {
	if path.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}

// maxLinks is where Linux gives up.
const maxLinks = 40

// resolve follows the links in an absolute path as the kernel would, also where
// the end of it does not exist yet. Unless followLast is set, a last link stays.
func resolve(name string, followLast bool) string {
	at := "/"
	for links := 0; name != ""; {
		part, rest, more := strings.Cut(name, "/")
		next := path.Join(at, part)
		name = rest
		if (more || followLast) && links < maxLinks {
			if target, err := os.Readlink(next); err == nil {
				links++
				if name = target; more {
					name += "/" + rest
				}
				if next = at; path.IsAbs(target) {
					next = "/"
				}
			}
		}
		at = next
	}
	return at
}

// maxContentSize bounds the files whose content is looked at.
const maxContentSize = 16 << 20

// readContent returns what git would store for a file, or nil if that cannot be told.
func readContent(name string) *string {
	if target, err := os.Readlink(name); err == nil {
		return &target
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxContentSize {
		return nil
	}
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	defer f.Close()
	var content strings.Builder
	if _, err := io.Copy(&content, io.LimitReader(f, maxContentSize)); err != nil {
		return nil
	}
	return new(content.String())
}

func blobOf(content *string) blobID {
	if content == nil {
		return blobID{}
	}
	object := fmt.Appendf(nil, "blob %d\x00%s", len(*content), *content)
	short, long := sha1.Sum(object), sha256.Sum256(object)
	return blobID{SHA1: hex.EncodeToString(short[:]), SHA256: hex.EncodeToString(long[:])}
}

// markIgnored marks the files that the repository ignores. A user's own list does
// not count when the change is captured. Without git, it marks none.
func markIgnored(ctx context.Context, checkout string, files []file) {
	var paths strings.Builder
	for _, f := range files {
		if f.Action != actionDelete {
			// The prefix keeps a colon at the start of a name from being read as pathspec magic.
			paths.WriteString("./" + f.Path + "\x00")
		}
	}
	if paths.Len() == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", "-c", "core.excludesFile="+os.DevNull, "check-ignore", "--no-index", "-z", "--stdin")
	cmd.Dir, cmd.Stdin = checkout, strings.NewReader(paths.String())
	out, _ := cmd.Output() // it exits with 1 if nothing is ignored
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(string(out), "\x00") {
		ignored[name] = true
	}
	for i, f := range files {
		files[i].Ignored = ignored["./"+f.Path]
	}
}
