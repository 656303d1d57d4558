package harness

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// kind is what an entry is, and the label of its first line.
type kind string

const (
	message kind = "[agent] "
	tool    kind = "[tool] "
	result  kind = "  | "
	notice  kind = "[notice] "
	failure kind = "[error] "
	report  kind = "[report] "
	// end is the CLI's word that it is done. It has no text.
	end kind = "end"
)

// entry is something that a CLI has to tell.
type entry struct {
	kind kind
	text string
}

// decode reads a line as one of a CLI's events. What is none is standard error, most likely.
func decode[Event interface{ entries() []entry }](line []byte) []entry {
	var event Event
	if json.Unmarshal(line, &event) != nil {
		return []entry{{notice, string(line)}}
	}
	return event.entries()
}

// used describes a tool call by its most telling argument.
func used(name string, input json.RawMessage) entry {
	var known struct {
		Command  string   `json:"command"`
		Commands []string `json:"commands"`
		FilePath string   `json:"file_path"`
		Path     string   `json:"path"`
		Pattern  string   `json:"pattern"`
	}
	_ = json.Unmarshal(input, &known) // other inputs are shown as they are
	return entry{tool, name + " " + cmp.Or(known.Command, strings.Join(known.Commands, "\n"), known.FilePath, known.Pattern, known.Path, string(input))}
}

const (
	// maxEvent bounds one line of a CLI's output. A longer one is left out.
	maxEvent = 4 << 20
	// Of a tool call or its result, the transcript shows this much.
	maxLines, maxColumns = 12, 240
)

// Transcript turns a CLI's output into readable text, as it arrives.
// A Custom agent's output passes as it is.
type Transcript struct {
	// Redact, if set, sees each entry before it is shortened, which could leave a part of a secret.
	Redact func(string) string

	log    io.Writer
	decode func([]byte) []entry

	line     []byte
	overlong bool

	said, report, failure string
	ended                 bool
}

// NewTranscript writes to log.
func NewTranscript(harness string, log io.Writer) *Transcript {
	return &Transcript{log: log, decode: adapters[harness].decode}
}

func (t *Transcript) Write(p []byte) (int, error) {
	if t.decode == nil {
		return t.log.Write(p)
	}
	for piece := range bytes.Lines(p) {
		if t.overlong = t.overlong || len(t.line)+len(piece) > maxEvent; !t.overlong {
			t.line = append(t.line, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			if err := t.flush(); err != nil {
				return 0, err
			}
		}
	}
	return len(p), nil
}

// Report is the agent's final report.
func (t *Transcript) Report() string { return t.report }

// Failure is the CLI's own error, if any, on one line.
func (t *Transcript) Failure() string { return t.failure }

// CutShort reports whether a CLI's output lacks its final event. A Custom agent has none.
func (t *Transcript) CutShort() bool { return t.decode != nil && !t.ended }

// Close writes a last line that had no end.
func (t *Transcript) Close() error { return t.flush() }

func (t *Transcript) flush() error {
	line, overlong := bytes.TrimSpace(t.line), t.overlong
	t.line, t.overlong = t.line[:0], false
	if overlong {
		return t.add(entry{notice, fmt.Sprintf("a line of over %d MiB was left out", maxEvent>>20)})
	}
	if len(line) == 0 {
		return nil
	}
	for _, e := range t.decode(line) {
		if err := t.add(e); err != nil {
			return err
		}
	}
	return nil
}

func (t *Transcript) add(e entry) error {
	// A CLI may start another turn after its final event, as when a background task ends.
	t.ended = e.kind == end || t.ended && e.kind != message && e.kind != tool
	shown := e.text
	if t.Redact != nil {
		shown = t.Redact(shown)
	}
	text, indent := strings.TrimSpace(printable(shown)), "  "
	switch e.kind {
	case message:
		t.said = text
	case report:
		if t.report = strings.TrimSpace(e.text); text == t.said {
			return nil
		}
	case failure:
		line := clip(strings.Join(strings.Fields(text), " "), 2*maxColumns)
		if line == t.failure {
			return nil
		}
		t.report, t.failure = "", cmp.Or(t.failure, line) // later ones follow from the first
	case result:
		text, indent = shorten(text), string(result)
	default:
		text = shorten(text)
	}
	if text == "" {
		return nil
	}
	// The indent keeps the agent's text from passing for a line of Lanekeeper's own.
	_, err := io.WriteString(t.log, string(e.kind)+strings.ReplaceAll(text, "\n", "\n"+indent)+"\n")
	return err
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

func shorten(text string) string {
	lines := strings.SplitN(text, "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = fmt.Sprintf("… %d more lines", strings.Count(lines[maxLines], "\n")+1)
	}
	for i, line := range lines {
		lines[i] = clip(line, maxColumns)
	}
	return strings.Join(lines, "\n")
}

func clip(line string, columns int) string {
	if start := fmt.Sprintf("%.*s", columns, line); len(start) < len(line) {
		return start + "…"
	}
	return line
}
