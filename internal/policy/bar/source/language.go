package source

import (
	"path"
	"strings"
)

// Language is one that Lex knows. JavaScript stands for TypeScript too.
type Language string

// The languages.
const (
	Unknown    Language = ""
	JavaScript Language = "JavaScript"
	Go         Language = "Go"
	Python     Language = "Python"
	Java       Language = "Java"
	Rust       Language = "Rust"
	Ruby       Language = "Ruby"
)

// LanguageOf tells a file's language by its name.
func LanguageOf(file string) Language {
	switch strings.ToLower(path.Ext(file)) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return JavaScript
	case ".go":
		return Go
	case ".py":
		return Python
	case ".java":
		return Java
	case ".rs":
		return Rust
	case ".rb", ".rake", ".gemspec":
		return Ruby
	}
	return Unknown
}

type syntax struct {
	// hash is set if comments start with #, and not with // or /*.
	hash bool
	// quotes are tried in order.
	quotes []quote
	// prefixes are the letters that may touch a string's opening quote.
	prefixes string
	// regexps is set if a slash can start one.
	regexps bool
}

type quote struct {
	mark string
	// lines is set if it may hold a line end, and raw if a backslash is only that.
	lines, raw bool
	// code starts an interpolation, which ends with its brace.
	code string
}

var syntaxes = map[Language]syntax{
	Unknown:    {quotes: []quote{{mark: `"`}, {mark: `'`}}},
	JavaScript: {quotes: []quote{{mark: `"`}, {mark: `'`}, {mark: "`", lines: true, code: "${"}}, regexps: true},
	Go:         {quotes: []quote{{mark: `"`}, {mark: `'`}, {mark: "`", lines: true, raw: true}}},
	Java:       {quotes: []quote{{mark: `"""`, lines: true}, {mark: `"`}, {mark: `'`}}},
	Rust:       {quotes: []quote{{mark: `"`, lines: true}}, prefixes: "bcr"},
	Python: {hash: true, prefixes: "rRbBfFuU",
		quotes: []quote{{mark: `"""`, lines: true}, {mark: `'''`, lines: true}, {mark: `"`}, {mark: `'`}}},
	Ruby: {hash: true, regexps: true,
		quotes: []quote{{mark: `"`, lines: true, code: "#{"}, {mark: `'`, lines: true}, {mark: "`", code: "#{"}}},
}

// operators are those of more than one character, longest first.
var operators = strings.Fields(`=== !== ... == != <= >= && || => -> :: := += -= ++ -- ?. ?? =~ !~ ..`)
