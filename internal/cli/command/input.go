package command

import (
	"io"
	"os"
)

// OpenInput opens a file, or stdin for "-".
func OpenInput(name string, stdin io.Reader) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(stdin), nil
	}
	return os.Open(name)
}

// ReadInput stops one byte past the limit, so that the caller can tell what is too large.
func ReadInput(name string, stdin io.Reader, limit int64) ([]byte, error) {
	in, err := OpenInput(name, stdin)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return io.ReadAll(io.LimitReader(in, limit+1))
}
