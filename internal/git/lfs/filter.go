package lfs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Filter serves git as filter.lfs.process, which gitattributes(5) describes. It stores
// new content in the first directory, and leaves a pointer whose content is in none of them.
func Filter(in io.Reader, out io.Writer, dirs ...Dir) error {
	f := filter{in: bufio.NewReader(in), out: packets{bufio.NewWriter(out)}, dirs: dirs}
	for _, answer := range [][]string{{"git-filter-server", "version=2"}, {"capability=clean", "capability=smudge"}} {
		if _, err := f.list(); err != nil {
			return err
		}
		if err := f.out.list(answer...); err != nil {
			return err
		}
	}
	for {
		if _, err := f.in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		request, err := f.list()
		if err != nil {
			return err
		}
		if err := f.serve(slices.Contains(request, "command=clean")); err != nil {
			return err
		}
	}
}

type filter struct {
	in   *bufio.Reader
	out  packets
	dirs []Dir
}

// serve converts one file. Git reads no answer before it has sent all of it.
func (f filter) serve(clean bool) error {
	content := &section{in: f.in}
	start, err := io.ReadAll(io.LimitReader(content, MaxPointerSize))
	if err != nil {
		return err
	}
	p, isPointer := Parse(start)
	answer := start
	switch {
	case !clean && !isPointer: // committed without git-lfs
		if answer, err = io.ReadAll(io.MultiReader(bytes.NewReader(start), content)); err != nil {
			return err
		}
	case clean && !isPointer:
		if p, err = f.dirs[0].Put(io.MultiReader(bytes.NewReader(start), content)); err != nil {
			return err
		}
		answer = p.Blob()
	}
	if err := f.out.list("status=success"); err != nil {
		return err
	}
	if i := slices.IndexFunc(f.dirs, func(d Dir) bool { return d.Has(p) }); !clean && i >= 0 {
		err = f.dirs[i].copy(p, f.out)
	} else {
		_, err = f.out.Write(answer)
	}
	if err != nil {
		return err
	}
	// One ends the content, and the other keeps the status.
	return errors.Join(f.out.list(), f.out.list())
}

func (f filter) list() ([]string, error) {
	text, err := io.ReadAll(&section{in: f.in})
	return strings.SplitN(string(text), "\n", 3), err // a path, which may hold anything, comes after the command
}

// section reads the data of packets, up to a flush.
type section struct {
	in    *bufio.Reader
	left  int
	ended bool
}

func (s *section) Read(p []byte) (int, error) {
	for s.left == 0 {
		if s.ended {
			return 0, io.EOF
		}
		var header [4]byte
		if _, err := io.ReadFull(s.in, header[:]); err != nil {
			return 0, io.ErrUnexpectedEOF
		}
		size, err := strconv.ParseUint(string(header[:]), 16, 16)
		if err != nil {
			return 0, err
		}
		s.left, s.ended = max(int(size)-len(header), 0), size == 0
	}
	n, err := io.ReadFull(s.in, p[:min(len(p), s.left)])
	if s.left -= n; err != nil {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// packets writes git's pkt-line format.
type packets struct{ w *bufio.Writer }

func (p packets) Write(data []byte) (int, error) {
	for chunk := range slices.Chunk(data, 65516) {
		if _, err := fmt.Fprintf(p.w, "%04x%s", len(chunk)+4, chunk); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (p packets) list(lines ...string) error {
	for _, line := range lines {
		_, _ = p.Write([]byte(line + "\n")) // Flush reports the error
	}
	_, _ = p.w.WriteString("0000")
	return p.w.Flush()
}
