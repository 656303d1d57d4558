package policy

import (
	"slices"
	"strings"
)

// word is a word of a brief, without the punctuation around it.
type word struct {
	text, lower string
	// code is set for a word that opens or closes a span in backticks.
	code bool
	// pause is set where punctuation or a line break follows.
	pause bool
	// comma is set where that punctuation is a comma.
	comma bool
}

type sentence struct {
	words    []word
	question bool
}

// at returns the word at i, or the zero word outside the sentence.
func (s sentence) at(i int) word {
	if i >= 0 && i < len(s.words) {
		return s.words[i]
	}
	return word{}
}

// phrase returns the length of the first of the phrases that stands at i, or 0.
func (s sentence) phrase(i int, list [][]string) int {
next:
	for _, phrase := range list {
		for k, want := range phrase {
			if s.at(i+k).lower != want {
				continue next
			}
		}
		return len(phrase)
	}
	return 0
}

func (s sentence) hedgesAt(i int) bool {
	w := s.at(i).lower
	return hedges[w] || strings.HasSuffix(w, "n't") || w == "out" && s.at(i+1).lower == "of"
}

// hedged reports whether a sentence negates, supposes or narrates.
func (s sentence) hedged() bool {
	for i, w := range s.words {
		if s.hedgesAt(i) || retractions[w.lower] {
			return true
		}
	}
	return false
}

// doubtful reports whether what a sentence introduces may be anything but orders.
func (s sentence) doubtful() bool {
	return s.hedged() || slices.ContainsFunc(s.words[s.phrase(0, leadIns):], func(w word) bool {
		return predicates[w.lower] || removals[w.lower]
	})
}
