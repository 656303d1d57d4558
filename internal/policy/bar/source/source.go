// Package source splits a program into tokens, and pairs the two ends of its blocks.
// It accepts any text, in linear time, and knows no more grammar than that takes.
package source

import "strings"

// Kind is what a token is.
type Kind uint8

// Open and Close are brackets, Ruby's keywords that start and end a block, and the ends of
// an indented block in Python, which read "{" and "}" and take no room in the text.
const (
	Word Kind = iota
	Number
	// String is also a character, a regular expression or a here document, with what it interpolates.
	String
	Operator
	Open
	Close
	Comment
)

// Token is one piece of a file.
type Token struct {
	// Text is as it is written, with any quotes.
	Text string
	// Offset is where it starts, in bytes. Line counts from 1.
	Offset, Line int
	// Pair is the index of the other end of an Open or a Close. That of an Open
	// which nothing closes is the last token's, and that of any other token is its own.
	Pair int
	// Parent is the index of the Open that it lies in, or -1.
	Parent int
	Kind   Kind
	// First is set if it starts a line.
	First bool
}

// Value is a string without its prefix and quotes. Escapes stay as they are written.
func (t Token) Value() string {
	i := strings.IndexAny(t.Text, "'\"`")
	if t.Kind != String || i < 0 || strings.Trim(t.Text[:i], "rRbBfFuUc#") != "" {
		return t.Text
	}
	quote, text := t.Text[i:i+1], strings.TrimRight(t.Text[i:], "#")
	if three := strings.Repeat(quote, 3); len(text) >= 6 && strings.HasPrefix(text, three) {
		quote = three
	}
	return strings.TrimSuffix(strings.TrimPrefix(text, quote), quote)
}

// File is a source file, split.
type File struct {
	Language Language
	Text     string
	// Tokens is the code, without the Comments.
	Tokens, Comments []Token
}

// At is the text of a token, or nothing if the index is out of range.
func (f *File) At(i int) string {
	if i < 0 || i >= len(f.Tokens) {
		return ""
	}
	return f.Tokens[i].Text
}

// Has reports whether the tokens from i on have these texts.
func (f *File) Has(i int, texts ...string) bool {
	for n, text := range texts {
		if f.At(i+n) != text {
			return false
		}
	}
	return true
}
