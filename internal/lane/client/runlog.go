package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// RunLog prints one run's output, piece by piece and each byte once.
type RunLog struct {
	Run v1alpha1.Run
	// Out gets only printable text. Notes gets what is said about the log.
	Out, Notes io.Writer
	// Printed counts the log's bytes so far.
	Printed int

	pages int
	// held is the end of the last piece, which the next may complete.
	held    []byte
	midLine bool
}

// CatchUp prints what the run has put out since the last call. A journal is the
// start of the stored log, so that log, once it exists, supplies the rest.
func (l *RunLog) CatchUp(ctx context.Context, store *Store) error {
	if l.Run.Log != nil {
		data, err := store.Read(ctx, *l.Run.Log)
		if err != nil {
			return err
		}
		return l.print(data[min(l.Printed, len(data)):])
	}
	for {
		page, err := store.Client.JournalPage(ctx, l.Run.Sequence, l.pages)
		if errors.Is(err, gatewayclient.ErrNotFound) {
			return nil
		} else if err != nil {
			return store.Advise(err)
		}
		l.pages++
		if err := l.print(page.Text); err != nil {
			return err
		}
		if page.Full {
			fmt.Fprintln(l.Notes, "\n--- The live log is full. The rest is in the log that a run stores when it ends.")
		}
	}
}

func (l *RunLog) print(piece []byte) error {
	l.Printed += len(piece)
	l.held = append(l.held, piece...)
	return l.release(wholeText(l.held))
}

// Flush prints what is held, and ends the last line.
func (l *RunLog) Flush() error {
	if err := l.release(len(l.held)); err != nil || !l.midLine {
		return err
	}
	return l.write("\n")
}

func (l *RunLog) release(n int) error {
	if n == 0 {
		return nil
	}
	ready := l.held[:n]
	l.held, l.midLine = l.held[n:], ready[n-1] != '\n'
	return l.write(string(ready))
}

func (l *RunLog) write(s string) error {
	_, err := io.WriteString(l.Out, text.Printable(s))
	return err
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
