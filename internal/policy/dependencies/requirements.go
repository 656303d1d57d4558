package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

const requirementsAdvice = "name it requirements-NAME.txt or constraints-NAME.txt, or make it a .txt file in a requirements/ folder"

var (
	// pip splits lines as Python's str.splitlines does.
	pythonLineBreaks = strings.NewReplacer("\v", "\n", "\f", "\n", "\x1c", "\n", "\x1d", "\n", "\x1e", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	proseLine        = regexp.MustCompile(`^[A-Za-z]+,? [A-Za-z]+,? [A-Za-z][^/\\]*$`)
	archiveEnding    = regexp.MustCompile(`(?i)\.(whl|zip|t[a-z]{2})\b`)
	pythonCoding     = regexp.MustCompile(`^#.*?coding[:=]\s*([-\w.]+)`)

	pipSwitches = []string{"--pre", "--no-index", "--prefer-binary", "--require-hashes"}
	pipSettings = []string{
		"-i", "--index-url", "--pypi-url", "--extra-index-url", "-f", "--find-links", "--trusted-host",
		"--no-binary", "--only-binary", "--use-feature", "--all-releases", "--only-final", "--hash",
	}
)

func readRequirements(c *collector, text string) {
	// pip obeys such a comment, and in UTF-7 a comment can hold a line break.
	for number, line := range c.lines(text) {
		if number > 2 {
			break
		}
		if match := pythonCoding.FindStringSubmatch(line); match != nil && !asciiEncoding.MatchString(match[1]) {
			c.failf(number, "declares the encoding %s; save it as UTF-8", quote(match[1]))
		}
	}

	var joined strings.Builder
	start, prose := 0, false
	for number, line := range c.lines(pythonLineBreaks.Replace(text) + "\n") {
		if joined.Len() == 0 {
			start = number
		}
		line, continued := strings.CutSuffix(withoutComment(line), `\`)
		joined.WriteString(line)
		if continued {
			continue
		}
		line = strings.TrimSpace(joined.String())
		joined.Reset()
		prose = prose || proseLine.MatchString(line) && !archiveEnding.MatchString(line)
		readRequirementLine(c, start, line)
	}
	// pip refuses the whole of a file that has a sentence in it, unless a template drops that first.
	if prose && c.Err != nil && !strings.Contains(text, "{") {
		for i := range c.Doubts {
			c.Doubts[i].Key = ""
		}
	}
}

func readRequirementLine(c *collector, number int, line string) {
	if strings.HasPrefix(line, "-") {
		readPipOptions(c, number, line)
	} else if line != "" {
		c.addRequirement(number, line)
	}
}

// withoutComment cuts at a "#" that starts a word; one inside a URL stays.
func withoutComment(line string) string {
	for i := range len(line) {
		if line[i] == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t') {
			return line[:i]
		}
	}
	return line
}

func readPipOptions(c *collector, number int, line string) {
	words := strings.Fields(line)
	for len(words) > 0 {
		option, value := splitOption(words[0])
		words = words[1:]
		if slices.Contains(pipSwitches, option) {
			continue
		}
		if value == "" && len(words) > 0 {
			value, words = words[0], words[1:]
		}
		if len(value) > 1 && strings.IndexAny(value, `"'`) == 0 && value[0] == value[len(value)-1] {
			value = value[1 : len(value)-1]
		}
		switch {
		case strings.ContainsAny(value, `"'`):
			c.malformedf(number, line, "the value of %s holds a space or a quote; rename it", quote(option))
			return
		case option == "-e" || option == "--editable":
			c.addRequirement(number, value+" "+strings.Join(words, " "))
			return
		case option == "-r" || option == "--requirement" || option == "-c" || option == "--constraint":
			c.include(number, value, requirements, requirementsAdvice)
		case !slices.Contains(pipSettings, option):
			c.malformedf(number, line, "%s is not a known pip option; spell it out in full or remove it", quote(option))
			return
		}
	}
}

// splitOption separates "--name=value" and "-nvalue".
func splitOption(word string) (option, value string) {
	if len(word) > 2 && word[0] == '-' && word[1] != '-' {
		return word[:2], word[2:]
	}
	option, value, _ = strings.Cut(word, "=")
	return option, value
}
