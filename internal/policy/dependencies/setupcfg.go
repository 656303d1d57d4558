package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

// A use of another option of the same section, which is read in its own right.
var iniReference = regexp.MustCompile(`^%\([^)]+\)s$`)

// iniOption is a key with the lines of its value.
type iniOption struct {
	section, key string
	values       []*node
}

func readSetupCfg(c *collector, text string) {
	for _, option := range decodeINI(c, text) {
		key := strings.ReplaceAll(strings.ToLower(option.key), "-", "_")
		requires := slices.Contains([]string{"install_requires", "setup_requires", "tests_require"}, key)
		switch {
		case option.section == "options.extras_require":
			option.values = slices.DeleteFunc(option.values, func(n *node) bool { return iniReference.MatchString(n.text) })
			readSetupList(c, option.values)
		case requires && (option.section == "options" || option.section == "DEFAULT"), key == "requires_dist":
			readSetupList(c, option.values)
		case option.section == "DEFAULT":
			// Every section inherits these, so each may be an extra.
			for _, value := range option.values {
				name, _ := requirementName(value.text)
				c.add(name)
			}
		}
	}
}

func readSetupList(c *collector, values []*node) {
	files := false
	for _, value := range values {
		text, directive := strings.CutPrefix(strings.TrimSpace(withoutComment(value.text)), "file:")
		if files = files || directive; files {
			for file := range strings.SplitSeq(text, ",") {
				if file = strings.TrimSpace(file); file != "" {
					c.include(value.line, file, requirements, requirementsAdvice)
				}
			}
			continue
		}
		// A semicolon separates requirements, or starts a marker, which has quotes.
		for i, part := range strings.Split(text, ";") {
			if strings.TrimSpace(part) != "" && (i == 0 || !strings.ContainsAny(part, `"'`)) {
				c.addRequirement(value.line, part)
			}
		}
	}
}

// decodeINI follows Python's configparser: a line continues a value when it is
// indented further than the value's key.
func decodeINI(c *collector, text string) []*iniOption {
	if countAll(text, "\n", ";") > maxValues {
		c.failf(0, "%v", errTooMany)
	}
	var (
		options   []*iniOption
		current   *iniOption
		section   string
		keyIndent int
	)
	for number, line := range c.lines(text) {
		value := strings.TrimSpace(line)
		if value == "" || value[0] == '#' || value[0] == ';' {
			continue
		}
		if indent := strings.Index(line, value[:1]); current == nil || indent <= keyIndent {
			if end := strings.LastIndexByte(value, ']'); value[0] == '[' && end > 0 {
				section, current = value[1:end], nil
				continue
			}
			separator := strings.IndexAny(value, "=:")
			if separator < 0 || section == "" {
				c.failf(number, "%s is neither a [section] nor a key = value inside one", quote(line))
				break
			}
			current, keyIndent = &iniOption{section: section, key: strings.TrimSpace(value[:separator])}, indent
			options = append(options, current)
			value = strings.TrimSpace(value[separator+1:])
		}
		current.values = append(current.values, &node{kind: scalar, line: number, text: value})
	}
	return options
}
