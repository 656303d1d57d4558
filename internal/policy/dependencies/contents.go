package dependencies

import (
	"iter"
	"regexp"
	"strings"
)

// Contents is all that can be told of one file.
type Contents struct {
	// Dependencies are sorted and unique. Beside an Err, they may not be all.
	Dependencies []Dependency
	// Err says why the file does not parse. It names the line where that is
	// known, is one printable line, and leaves the path to the caller.
	Err error
	// Doubts are the places that may name further packages. A file that does not parse has one at least.
	Doubts []Doubt
	// Strings are those of a program, which could reach a package's name by a way that was not followed.
	Strings []string
	// Inputs are the files that names come from, but for those that are read in their own right.
	Inputs []Input
	// Defines holds the values of the variables that other files can use.
	Defines map[string][]string
	// Reads holds the variables that package names are made of.
	Reads map[string]bool
}

// Doubt is a part of a file whose packages cannot be told.
type Doubt struct {
	// Why is one printable line, as an Err is.
	Why string
	// Key is the same in two versions of a file if only versions differ in this
	// part. It is empty if the part can install nothing as the file stands.
	Key string
	// Text is what the part spells out, for Mentions.
	Text string
}

var (
	// A version, with the operator before it, that is no part of a name.
	version  = regexp.MustCompile(`(^|[^\w.#\\-])[<>=~^!\s]*v?\d+(\.[\dx*]+(\.?(a|b|rc|dev|post|pre|beta|Final|RELEASE)\d*)?)*(-(SNAPSHOT|(alpha|beta|rc|RC|M)[.\d]*))?\b`)
	versions = regexp.MustCompile("[<>=~^!\\s]*\x00([\\s,<>=~^!]*\x00)*")
	markup   = regexp.MustCompile(`</?\w+>`)
	nameLike = regexp.MustCompile(`@?\w[\w./~+-]*`)
	nameWord = regexp.MustCompile(`[A-Za-z_]\w*`)
)

func withoutVersions(text string) string {
	return versions.ReplaceAllString(version.ReplaceAllString(text, "$1\x00"), "\x00")
}

// keyOf returns the Key of a doubt about a whole file.
func keyOf(text string) string {
	if len(text) > maxCompared {
		return text
	}
	return withoutVersions(text) + "\n"
}

// Mentions yields each word of a text, and each part of one, that could be a package.
func Mentions(e Ecosystem, text string) iter.Seq[Dependency] {
	return func(yield func(Dependency) bool) {
		previous := ""
		for line := range strings.Lines(text) {
			for _, word := range nameLike.FindAllString(markup.ReplaceAllString(line, " "), -1) {
				word = strings.TrimRight(word, "./~+-")
				if len(word) > maxName || withoutVersions(word) == "\x00" {
					continue
				}
				names := []string{word}
				if e == Maven {
					names = append(names, previous+":"+word)
				} else if _, last, ok := strings.Cut(word, "node_modules/"); ok {
					names = append(names, last)
				}
				for _, name := range names {
					if name != "" && !yield(Dependency{e, RuleKey(e, name)}) {
						return
					}
				}
				previous = word
			}
		}
	}
}
