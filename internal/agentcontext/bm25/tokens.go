package bm25

import (
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

type script int

const (
	separator script = iota
	letters
	han
	katakana
	hiragana
)

// bigramWeights say how much of a word a bigram stands for. A loanword has about
// three, and hiragana is mostly grammar.
var bigramWeights = map[script]float64{han: 1, katakana: 0.35, hiragana: 0.02}

// filler is what most briefs say, whatever they are about.
var filler = map[string]bool{
	"add": true, "also": true, "chang": true, "fix": true, "instead": true, "make": true, "must": true, "need": true,
	"pleas": true, "redact": true, "task": true, "tri": true, "use": true, "done": true,
	"修正": true, "変更": true, "追加": true, "使": true,
}

func scriptOf(r rune) script {
	switch {
	case r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r):
		return han
	case r == 'ー' || r > unicode.MaxLatin1 && unicode.Is(unicode.Katakana, r):
		return katakana
	case r > unicode.MaxLatin1 && unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
		return letters
	}
	return separator
}

// tokenizer remembers stems, which are slow to work out.
type tokenizer struct{ stems map[string]string }

// each visits a text's terms: stems of words, also of those in camelCase, and bigrams of Japanese.
func (t *tokenizer) each(s string, visit func(term string, weight float64)) {
	emit := func(term string, weight float64) {
		if term != "" && !filler[term] {
			visit(term, weight)
		}
	}
	runes := []rune(norm.NFKC.String(s))
	for start, end := 0, 0; start < len(runes); start = end {
		kind := scriptOf(runes[start])
		for end++; end < len(runes) && scriptOf(runes[end]) == kind; end++ {
			if unicode.IsUpper(runes[end]) && unicode.IsLower(runes[end-1]) {
				break
			}
		}
		run := runes[start:end]
		switch {
		case kind == separator:
		case kind == letters && len(run) > 1:
			weight := 1.0
			if unicode.IsDigit(run[0]) {
				weight = 0.5
			}
			emit(t.stem(strings.ToLower(string(run))), weight)
		case kind == han && len(run) == 1:
			emit(string(run), 0.5)
		default:
			for i := 1; i < len(run); i++ {
				emit(string(run[i-1:i+1]), bigramWeights[kind])
			}
		}
	}
}

// stem returns nothing for a stop word.
func (t *tokenizer) stem(word string) string {
	stem, ok := t.stems[word]
	if !ok && !english.IsStopWord(word) {
		stem = english.Stem(word, false)
		if t.stems != nil {
			t.stems[word] = stem
		}
	}
	return stem
}

type weighted struct {
	term   string
	weight float64
}

// weigh returns a text's distinct terms, and how many words they amount to.
func (t *tokenizer) weigh(s string) (terms []weighted, total float64) {
	seen := map[string]bool{}
	t.each(s, func(term string, weight float64) {
		if !seen[term] {
			seen[term] = true
			terms, total = append(terms, weighted{term, weight}), total+weight
		}
	})
	return terms, total
}
