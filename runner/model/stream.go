package model

import (
	"bytes"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxEventSize has room for the last event of a Responses stream, which repeats the answer and the tools.
const maxEventSize = 16 << 20

// stream reads server-sent events as they are written to it, and passes the bytes on
// unchanged. It holds back only an unfinished line, which no client could use yet,
// so that the key cannot slip through in two pieces.
type stream struct {
	event func(data []byte)
	pass  func(lines []byte) error

	unfinished []byte
	data       []byte
	afterCR    bool
}

func (s *stream) Write(p []byte) (int, error) {
	end := bytes.LastIndexAny(p, "\r\n") + 1
	if end > 0 {
		s.unfinished = append(s.unfinished, p[:end]...)
		s.read(s.unfinished)
		err := s.pass(s.unfinished)
		if s.unfinished = s.unfinished[:0]; err != nil {
			return 0, err
		}
	}
	s.unfinished = append(s.unfinished, p[end:]...)
	if len(s.unfinished)+len(s.data) > maxEventSize {
		return 0, fmt.Errorf("an event is larger than %d MiB", maxEventSize>>20)
	}
	return len(p), nil
}

// finish takes a last event that lacks its blank line.
func (s *stream) finish() error {
	s.line(s.unfinished)
	s.line(nil)
	return s.pass(s.unfinished)
}

// read takes whole lines, which end in LF, CR or both.
func (s *stream) read(lines []byte) {
	for len(lines) > 0 {
		end := bytes.IndexAny(lines, "\r\n")
		if restOfCRLF := s.afterCR && lines[0] == '\n'; !restOfCRLF {
			s.line(lines[:end])
		}
		s.afterCR, lines = lines[end] == '\r', lines[end+1:]
	}
}

func (s *stream) line(line []byte) {
	if data, ok := bytes.CutPrefix(text.TrimBOM(line), []byte("data:")); ok {
		s.data = append(append(s.data, data...), '\n')
	} else if len(line) == 0 && len(s.data) > 0 {
		s.event(s.data)
		s.data = s.data[:0]
	}
}
