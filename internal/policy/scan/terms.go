package scan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
	"golang.org/x/text/unicode/norm"
)

// terms finds any number of words in one pass.
type terms struct{ trie *ahocorasick.Trie }

func newTerms(list []string) *terms {
	builder, empty := ahocorasick.NewTrieBuilder(), true
	for _, term := range list {
		if folded := fold(strings.TrimSpace(term)); len(folded.text) > 0 {
			builder, empty = builder.AddPattern(folded.text), false
		}
	}
	if empty {
		return nil
	}
	return &terms{builder.Build()}
}

func (t *terms) find(text string) (found []match) {
	if t == nil {
		return nil
	}
	folded := fold(text)
	t.trie.Walk(folded.text, func(last, length, _ int64) bool {
		start, end := int(folded.origin[last-length+1]), int(folded.origin[last])
		// The match ends inside a character, as "Jose" does in "José".
		if int(last+1) < len(folded.origin) && int(folded.origin[last+1]) == end {
			return true
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		// A shorter word turns up by chance between the capitals of a hash.
		humps := length >= 4
		if end += size; isBoundary(text, start, humps) && isBoundary(text, end, humps) {
			found = append(found, match{span{start, end}, RuleTerm})
		}
		return true
	})
	return found
}

// view is a text in another form.
type view struct {
	text []byte
	// origin holds, for each byte, where its character starts in the original.
	origin []int32
}

func (v *view) add(r rune, origin int) {
	v.text = utf8.AppendRune(v.text, r)
	for len(v.origin) < len(v.text) {
		v.origin = append(v.origin, int32(origin))
	}
}

// fold evens out letter case, character width, composition and white space.
func fold(text string) view {
	v := view{slices.Grow([]byte(nil), len(text)), slices.Grow([]int32(nil), len(text))}
	var (
		previous   rune
		decomposed []byte
	)
	for i, r := range text {
		switch {
		case unicode.IsSpace(r):
			// A Japanese name is written both with a space and without.
			if previous != ' ' && (r == '\n' || !isUnspaced(previous)) {
				v.add(' ', i)
				previous = ' '
			}
			continue
		case r < utf8.RuneSelf:
			v.add(unicode.ToLower(r), i)
		case r == utf8.RuneError:
			v.add(0, i)
		case unicode.Is(unicode.Cf, r): // invisible
			continue
		case r == 'ß' || r == 'ẞ':
			v.add('s', i)
			v.add('s', i)
		default:
			decomposed = norm.NFKD.AppendString(decomposed[:0], text[i:i+utf8.RuneLen(r)])
			for _, part := range string(decomposed) {
				v.add(unicode.ToLower(unicode.ToUpper(part)), i)
			}
		}
		previous = r
	}
	return v
}

// isUnspaced is true of the scripts in which a word may touch the next.
func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (strings.ContainsRune("ーｰﾞﾟ\u3099\u309a", r) ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// isBoundary reports whether a word can start or end at a position. An underscore
// divides words, and with humps so does a capital after a small letter.
func isBoundary(text string, at int, humps bool) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) && !isUnspaced(r) }
	switch {
	case unicode.Is(unicode.Mn, after) && !unicode.Is(unicode.Variation_Selector, after), after == 'ﾞ', after == 'ﾟ':
		return false
	case at >= 2 && text[at-2] == '\\' && strings.ContainsRune("nrt", before):
		return true
	}
	return !inWord(before) || !inWord(after) || humps && unicode.IsLower(before) && unicode.IsUpper(after)
}
