package scan

import (
	"bytes"
	"context"
	"io"
	"sync"
)

const (
	// maxPending is how much of a line without an end is held back.
	maxPending = 4 * reach
	// What has been passed on is remembered this far, for a secret whose name came a few lines before it.
	rememberedLines, rememberedLineSize = 6, 256
)

// Writer redacts a stream. It passes on each line once that is complete, and is safe for concurrent use.
type Writer struct {
	scanner *Scanner
	to      io.Writer

	mu sync.Mutex
	// buffer holds the end of what has been passed on, and from pending what has not.
	buffer  []byte
	pending int
}

// NewWriter returns a Writer, which the caller must flush.
func (s *Scanner) NewWriter(to io.Writer) *Writer { return &Writer{scanner: s, to: to} }

func (w *Writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, chunk := range chunks(len(p)) {
		piece, offset := p[chunk.start:chunk.end], len(w.buffer)
		w.buffer = append(w.buffer, piece...)
		end := w.pending
		if i := bytes.LastIndexByte(piece, '\n'); i >= 0 {
			end = offset + i + 1
		}
		if len(w.buffer)-end > maxPending {
			end = len(w.buffer) - reach
		}
		if err := w.pass(end); err != nil {
			return chunk.start, err
		}
	}
	return len(p), nil
}

// Flush passes on a last line that has no end.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pass(len(w.buffer))
}

func (w *Writer) pass(end int) error {
	if end == w.pending {
		return nil
	}
	text := string(w.buffer)
	matches, err := w.scanner.toRedact(context.Background(), text)
	if err == nil {
		_, err = w.to.Write(blank(text, span{w.pending, end}, matches))
	}
	keep := remembered(text[:end], matches)
	w.buffer, w.pending = append(w.buffer[:0], text[keep:]...), end-keep
	return err
}

// remembered returns where the part of a text starts that a match in the text after it may need.
func remembered(text string, matches []match) int {
	from := len(text)
	for _, m := range matches {
		// A private key may go on, and is known only by its header.
		if goesOn := m.end > len(text) || m.rule == rulePrivateKey && m.end >= len(text)-len("\r\n"); goesOn {
			from = max(min(from, m.start), len(text)-reach)
		}
	}
	for range rememberedLines {
		from = lineStart(text, max(0, from-1), rememberedLineSize)
	}
	return from
}
