package text

import (
	"regexp"
	"strings"
)

// Only a flag may hold "=", since any other word could be taken for an assignment.
var bareWord = regexp.MustCompile(`^(?:[A-Za-z0-9_@:./-]+|-[A-Za-z0-9_@:./=-]+)$`)

// ShellWord quotes a word, where that is needed for a POSIX shell to read it as it is.
func ShellWord(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ShellLine spells a program and its arguments so that a POSIX shell runs just that.
func ShellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = ShellWord(word)
	}
	return strings.Join(quoted, " ")
}
