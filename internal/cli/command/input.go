package command

import (
	"context"
	"io"
	"os"
)

// ReadInput reads a file, or in for "-". It stops one byte past the limit, so that the caller can tell what is too large.
func ReadInput(name string, in io.Reader, limit int64) ([]byte, error) {
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	return io.ReadAll(io.LimitReader(in, limit+1))
}

// Interruptible gives up when ctx ends. The read itself cannot be interrupted, and ends with the program.
func Interruptible[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var (
		value T
		err   error
		done  = make(chan struct{})
	)
	go func() {
		defer close(done)
		value, err = read()
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
