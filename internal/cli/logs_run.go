package cli

import (
	"context"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/workspace"
)

// runLog prints one run's output, piece by piece and each byte once.
type runLog struct {
	run        v1alpha1.Run
	out, notes io.Writer

	pages, printed int
	// held is the end of the last piece, which the next may complete.
	held    []byte
	midLine bool
}

// catchUp prints what the run has put out since the last call. A journal is the
// start of the stored log, so that log, once it exists, supplies the rest.
func (l *runLog) catchUp(ctx context.Context, store *workspace.Store) error {
	if l.run.Log != nil {
		data, err := store.Read(ctx, *l.run.Log)
		if err != nil {
			return err
		}
		return l.print(data[min(l.printed, len(data)):])
	}
	for page, err := range store.Journal(ctx, l.run.Sequence, l.pages) {
		if err != nil {
			return err
		}
		l.pages++
		if err := l.print(page.Text); err != nil {
			return err
		}
		if page.Full {
			fmt.Fprintln(l.notes, "\n--- The live log is full. The rest is in the log that a run stores when it ends.")
		}
	}
	return nil
}

func (l *runLog) print(piece []byte) error {
	l.printed += len(piece)
	l.held = append(l.held, piece...)
	return l.release(wholeText(l.held))
}

// flush prints what is held, and ends the last line.
func (l *runLog) flush() error {
	if err := l.release(len(l.held)); err != nil || !l.midLine {
		return err
	}
	return writePrintable(l.out, "\n")
}

func (l *runLog) release(n int) error {
	if n == 0 {
		return nil
	}
	ready := l.held[:n]
	l.held, l.midLine = l.held[n:], ready[n-1] != '\n'
	return writePrintable(l.out, string(ready))
}

// wholeText is the length of b without a character, or a CRLF, that has only begun.
func wholeText(b []byte) int {
	for i := len(b) - 1; i >= max(0, len(b)-utf8.UTFMax); i-- {
		if !utf8.RuneStart(b[i]) {
			continue
		}
		if !utf8.FullRune(b[i:]) || string(b[i:]) == "\r" {
			return i
		}
		break
	}
	return len(b)
}
