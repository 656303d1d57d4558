package roster

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

var (
	// A case is one of the runs of a declared test: a Go subtest, or what follows the name in brackets.
	goCase      = lazy(`^((?:Test|Fuzz|Example)[^\s/]*)/`)
	bracketCase = lazy(`^([^\[]+?)(?:[({][^\[]*[)}])? ?\[.*\]$|^(\w+)\(.*\)$`)

	// varying is what differs from run to run: temporary paths, IDs, and numbers such as times and ports.
	varying = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`/(?:tmp|var/folders)/\S+|[[:xdigit:]]{8}(?:-[[:xdigit:]]+){4}|[[:xdigit:]]{6,}|\d+`)
	})
	// placeholder is where a declared name takes a value.
	placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$#]?\{[^{}]*\}|%[a-z#]|\$[\w.]+`) })
)

func whole(name string) string { return "=" + name }

// split finds a name's last part. A case's brackets may hold the separator.
func split(name string) (parent, title string) {
	end := len(name)
	if i := strings.Index(name, "["); i > 0 && name[i-1] != ' ' && strings.HasSuffix(name, "]") {
		end = i
	}
	if i := strings.LastIndex(name[:end], separator); i >= 0 {
		return name[:i], name[i+len(separator):]
	}
	return "", name
}

func parent(name string) string { group, _ := split(name); return group }
func title(name string) string  { _, last := split(name); return last }

func ancestors(name string) (groups []string) {
	for name = parent(name); name != "" && len(groups) < maxDepth; name = parent(name) {
		groups = append(groups, name)
	}
	return groups
}

// withoutCase is the name of the declared test that a case belongs to.
func withoutCase(name string) string {
	last := title(name)
	group := name[:len(name)-len(last)]
	if m := goCase(last); m != nil {
		return group + m[1]
	}
	if m := bracketCase(last); m != nil {
		return group + m[1] + m[2]
	}
	return name
}

// words are those of a title that say something, however the runner spells it.
func words(title string) []string {
	all := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for len(all) > 1 && slices.Contains([]string{"test", "it", "should"}, all[0]) {
		all = all[1:]
	}
	return all
}

// withoutLookalikes drops each name that is gone for which a fresh one looks like the same test.
// A fresh one stands in for one only, so the number of tests cannot fall.
func withoutLookalikes(gone, fresh []string, runner string) []string {
	gone, fresh = unpaired(gone, fresh, func(name string) string { return varying().ReplaceAllString(title(name), "0") })
	gone, fresh = unpaired(gone, fresh, func(name string) string {
		if declared := withoutCase(name); declared != name {
			return title(declared)
		}
		if runner == "go" && parent(name) == "" {
			return "a package"
		}
		return ""
	})
	// Nothing marks a name that a loop made, but it shares its start or end with its siblings.
	// One word is enough only among exactly as many.
	surplus := map[string]int{}
	for _, name := range fresh {
		surplus[parent(name)]++
	}
	for _, name := range gone {
		surplus[parent(name)]--
	}
	for _, n := range []int{2, -2, 1, -1} {
		gone, fresh = unpaired(gone, fresh, func(name string) string {
			group, w := parent(name), words(title(name))
			switch {
			case withoutCase(name) != name || len(w) < 2 || n*n == 1 && surplus[group] != 0:
				return ""
			case n > 0:
				return group + separator + strings.Join(w[:n], " ")
			}
			return group + separator + strings.Join(w[len(w)+n:], " ")
		})
	}
	return gone
}

// keeper returns a test of whether a runner's name is that of one of the declared tests.
func keeper(kept []string) func(name string) bool {
	const mostTemplates, mostWords = 256, 32
	plain := map[string]bool{}
	var templates [][]string
	for _, name := range kept {
		plain[strings.Join(words(title(name)), " ")] = true
		if pieces := placeholder().Split(title(name), mostWords); len(pieces) > 1 && strings.TrimSpace(strings.Join(pieces, "")) != "" && len(templates) < mostTemplates {
			templates = append(templates, pieces)
		}
	}
	delete(plain, "")
	return func(name string) bool {
		last := title(name)
		spellings := []string{last, title(withoutCase(name))}
		if goCase(last) != nil {
			spellings = append(spellings, strings.Split(last, "/")...)
		} else if strings.HasPrefix(last, "[") || strings.HasPrefix(last, "case_") { // JUnit 5 and rstest put cases under their test
			spellings = append(spellings, title(withoutCase(parent(name))))
		}
		if w := words(last); parent(name) == "" { // some reporters join the suites to the title with spaces
			for i := max(1, len(w)-mostWords); i < len(w); i++ {
				spellings = append(spellings, strings.Join(w[i:], " "))
			}
		}
		return slices.ContainsFunc(spellings, func(s string) bool { return plain[strings.Join(words(s), " ")] }) ||
			slices.ContainsFunc(templates, func(pieces []string) bool { return fills(last, pieces) })
	}
}

// fills reports whether a title is the pieces, with anything between them.
func fills(title string, pieces []string) bool {
	rest, ok := strings.CutPrefix(title, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, pieces[len(pieces)-1])
}
