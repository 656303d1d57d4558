package policy

import (
	"regexp"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

var (
	listMarker  = regexp.MustCompile(`^([-*+•]|[0-9]{1,3}[.)])\s+(\[[ xX]\]\s+)?`)
	capitalised = regexp.MustCompile(`^[A-Z][a-z]`)
	headingMark = regexp.MustCompile(`^#{1,6}\s`)
	typography  = strings.NewReplacer("\r\n", "\n", "\r", "\n", "’", "'", "‘", "'", "“", `"`, "”", `"`, "\\\n", " ")
)

// sentences splits plain text or Markdown. It leaves out quotations, and
// whatever stands under a heading or lead line such as "Do not:".
func sentences(prose string) []sentence {
	var (
		r      proseReader
		fenced bool
		blank  bool
	)
	for line := range strings.Lines(typography.Replace(text.DropBOMs(prose))) {
		line = strings.TrimSpace(line)
		marker := listMarker.FindString(line)
		switch {
		case strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1:
			r.endLead(sentence.doubtful)
			fenced = !fenced
		case fenced:
			if !strings.HasPrefix(line, "#") {
				r.read(line)
				r.end()
			}
		case line == "" || line[0] == '>':
			r.end()
		case headingMark.MatchString(line):
			r.end()
			r.underHeading, r.underLead = false, false
			r.read(strings.TrimLeft(line, "#"))
			r.end()
			r.underHeading = r.last.hedged()
		case marker != "":
			r.endLead(sentence.hedged)
			r.read(line[len(marker):])
			r.inList = true
		default:
			// The first paragraph after a lead line is what it introduces.
			if blank && !r.leadOpen {
				r.underLead = false
			}
			r.inList = r.inList && !blank
			// A title has no full stop, so the capital letter after it must do.
			if last := r.current.at(len(r.current.words) - 1); last.pause && !r.current.hedgesAt(len(r.current.words)-1) && capitalised.MatchString(line) {
				r.end()
			}
			r.read(line)
		}
		if blank = line == ""; !blank {
			if r.leadOpen = !fenced && strings.HasSuffix(strings.TrimRight(line, "*_"), ":"); r.leadOpen {
				r.inList = false
				r.endLead(sentence.doubtful)
			}
		}
	}
	r.end()
	return r.done
}

type proseReader struct {
	done          []sentence
	current, last sentence
	// underHeading and underLead are set while the text may not be orders.
	underHeading, underLead bool
	// leadOpen is set from a line that ends in a colon until the next text.
	leadOpen bool
	inList   bool
}

func (r *proseReader) read(line string) {
	for field := range strings.FieldsSeq(line) {
		text := strings.TrimLeft(field, "\"'`(")
		if strings.HasPrefix(text, "**") && !strings.HasPrefix(text, "**/") {
			text = strings.TrimLeft(text, "*`")
		}
		opening := field[:len(field)-len(text)]
		text = trimClosing(text)
		closing := field[len(opening)+len(text):]
		if strings.Contains(opening, "(") {
			r.pause()
		}
		if text != "" {
			r.current.words = append(r.current.words, word{
				text:  text,
				lower: strings.ToLower(text),
				code:  strings.Contains(opening+closing, "`"),
				pause: strings.ContainsAny(closing, ",:)"),
				comma: strings.Contains(closing, ","),
			})
		}
		if strings.ContainsAny(closing, ".!?;") && !abbreviations[strings.ToLower(text)] {
			r.current.question = strings.Contains(closing, "?")
			r.end()
		}
	}
	// A line that stops at a word such as "to" or "the" was only wrapped.
	if n := len(r.current.words); n > 0 {
		if last := r.current.words[n-1].lower; !connectors[last] && !determiners[last] {
			r.pause()
		}
	}
}

var abbreviations = words(`e.g i.e etc vs`)

func trimClosing(text string) string {
	const punctuation = "\"'`).,:;!?"
	text = strings.TrimRight(text, punctuation)
	if bold, ok := strings.CutSuffix(text, "**"); ok && !strings.HasSuffix(bold, "/") {
		return strings.TrimRight(bold, punctuation)
	}
	return text
}

func (r *proseReader) pause() {
	if n := len(r.current.words); n > 0 {
		r.current.words[n-1].pause = true
	}
}

func (r *proseReader) end() {
	if len(r.current.words) == 0 {
		return
	}
	if !r.underHeading && !r.underLead {
		r.done = append(r.done, r.current)
	}
	r.last, r.current = r.current, sentence{}
}

// endLead ends a sentence that may introduce a list or a block of code.
func (r *proseReader) endLead(suspends func(sentence) bool) {
	r.end()
	r.underLead = r.underLead || !r.inList && suspends(r.last)
	r.last = sentence{}
}
