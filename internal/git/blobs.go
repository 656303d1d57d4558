package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// ErrTooLarge is returned for a blob past the reader's limit.
var ErrTooLarge = errors.New("too large")

// ErrNoBlob is returned for a name that stands for no object, or for one of another kind.
var ErrNoBlob = errors.New("is no blob in the repository")

// Blobs reads any number of blobs through one git process.
type Blobs struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

// Blobs starts a reader, which the caller must close.
func (r *Repo) Blobs(ctx context.Context) (*Blobs, error) {
	cmd := r.command(ctx, "cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Blobs{cmd: cmd, requests: requests, answers: bufio.NewReader(answers)}, cmd.Start()
}

// Read returns a blob of at most limit bytes. id may also be TREE:PATH.
func (b *Blobs) Read(id string, limit int) ([]byte, error) {
	if _, err := fmt.Fprintln(b.requests, id); err != nil {
		return nil, fmt.Errorf("asking for blob %s: %w", id, err)
	}
	header, err := b.answers.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("reading blob %s: %w", id, err)
	}
	var (
		kind string
		size int
	)
	if _, err := fmt.Sscan(header, new(string), &kind, &size); err != nil || strings.HasSuffix(header, " missing\n") {
		return nil, fmt.Errorf("%s %w", id, ErrNoBlob)
	}
	if kind != "blob" || size > limit {
		if _, err := b.answers.Discard(size + 1); err != nil {
			return nil, err
		}
		if kind != "blob" {
			return nil, fmt.Errorf("the %s %s %w", kind, id, ErrNoBlob)
		}
		return nil, ErrTooLarge
	}
	data := make([]byte, size+1) // and a newline
	_, err = io.ReadFull(b.answers, data)
	return data[:size], err
}

// WriteBlob stores some content, and returns its ID.
func (r *Repo) WriteBlob(ctx context.Context, content string) (string, error) {
	var id strings.Builder
	err := r.run(ctx, strings.NewReader(content), &id, "hash-object", "-w", "--stdin", "--no-filters")
	return strings.TrimSpace(id.String()), err
}

// Close ends the process.
func (b *Blobs) Close() error {
	b.requests.Close()
	_, _ = io.Copy(io.Discard, b.answers)
	return b.cmd.Wait()
}
