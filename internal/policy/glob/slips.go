package glob

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	doubleQuotes = "\"`´“”„‟«»＂｀"
	singleQuotes = "'‘’‚‛‹›＇"
	separators   = ",;|、，；｜､"
	// lookalikes stand for the syntax of a pattern, so they are slips in any script.
	lookalikes = "＊∗✱／⁄∕＼｛｝…"
	dashes     = "‐‑‒–—―−ーｰ"
)

// joined is a blank with the end of one pattern before it, or the start of another after it.
var joined = regexp.MustCompile(`(\*\*|/\*|^\*|\.[a-z]{1,5}) +[^ (-]| +(\*\*|\*\.|\*/|\./|\.[a-z]|(src|lib|pkg|cmd|internal|vendor)/)|/.* - [a-z_.]+/|^- `)

// checkSlips refuses a well-formed pattern that a keyboard, a word processor or
// YAML has turned into the name of no file. What is in brackets is meant.
func checkSlips(pattern string) error {
	if !strings.ContainsFunc(pattern, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(" ,;|\"'`", r) }) {
		return nil
	}
	alternatives, _ := expand(pattern, nil) // parse reports the error
	for _, alternative := range alternatives {
		text := withoutClasses(alternative)
		for i, r := range text {
			if advice := slipAt(text[:i], r, text[i+utf8.RuneLen(r):]); advice != "" {
				return fmt.Errorf("has the character %s; %s, or write [%c] if a name really has it", Spell(r), advice, r)
			}
		}
		top, _, nested := strings.Cut(strings.TrimLeft(text, "./"), "/")
		if joined.MatchString(text) || nested && strings.Contains(text, " "+top+"/") {
			return errors.New("looks like two patterns with a blank between them, as when a list item lacks its dash; " +
				"make each its own item, or write [ ] if a name really has the blank")
		}
	}
	return nil
}

// Spell shows a character so that it cannot be taken for one that looks the same.
func Spell(r rune) string {
	return fmt.Sprintf("%q (%U)", r, r)
}

func withoutClasses(pattern string) string {
	var text strings.Builder
	for rest := pattern; rest != ""; {
		n := tokenLength(rest)
		if rest[0] == '[' {
			text.WriteByte('?')
		} else {
			text.WriteString(rest[:n])
		}
		rest = rest[n:]
	}
	return text.String()
}

// slipAt says what to do about a character, or nothing if it is at home where it stands.
func slipAt(before string, r rune, after string) string {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	rest, _, deeper := strings.Cut(after, "/")
	// Chinese, Japanese and Korean names have wide letters, digits and punctuation of their own.
	wide := strings.ContainsFunc(before[strings.LastIndexByte(before, '/')+1:]+rest, eastAsian)
	in := func(set string) bool { return strings.ContainsRune(set, r) }

	switch {
	case in(doubleQuotes+singleQuotes) && (before == "" || after == ""),
		in(doubleQuotes) && (r < unicode.MaxASCII || !strings.ContainsFunc(before+after, notLatin)),
		in("「『") && before == "" && (strings.HasSuffix(after, "」") || strings.HasSuffix(after, "』")):
		return "remove the quotation marks"
	case in(separators) && (r < unicode.MaxASCII || deeper || !eastAsian(previous) || !eastAsian(next)):
		return "make each pattern its own list item"
	case in(lookalikes),
		in("．。") && (!wide || next < unicode.MaxASCII && unicode.IsLetter(next)),
		in(dashes) && !wide && previous != ' ' && previous < unicode.MaxASCII && next < unicode.MaxASCII && !unicode.IsDigit(previous),
		!wide && (r >= '！' && r <= '～' || r >= 'ﬀ' && r <= 'ﬆ' || r != ' ' && unicode.IsSpace(r)):
		return "type it in plain ASCII"
	}
	return ""
}

func eastAsian(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func notLatin(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
