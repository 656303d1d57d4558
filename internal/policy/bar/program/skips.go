package program

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

const (
	// maxTestFiles bounds how many are read in a large repository. Those nearest the change come first.
	maxTestFiles = 3000
	// maxPredicate is the most statements of a declaration that a condition asks. A longer one builds what is tested.
	maxPredicate = 40
	// hops is how far a name is followed through other declarations of its file.
	hops = 2
	// importable, before a module's name, stands for whether it can be imported.
	importable = "import "
)

// DecidesSkips reports whether the change alters something that a test reads to decide whether it is skipped.
func DecidesSkips(c bar.Change) bool {
	var changed []string
	languages, folders := map[source.Language]bool{}, map[string]bool{}
	for _, f := range c.Files {
		if roleOf(f.Path) != other && !f.Old.Absent() {
			changed, languages[source.LanguageOf(f.Path)] = append(changed, f.Path), true
			for dir := path.Dir(f.Path); dir != "." && dir != "/"; dir = path.Dir(dir) {
				folders[dir] = true
			}
		}
	}
	if delete(languages, source.Rust); len(languages) == 0 { // a Rust test cannot skip itself
		return false
	}
	// owners holds the files in which each name is altered. Most changes end before it is needed.
	owners := sync.OnceValue(func() map[string][]string {
		owners := map[string][]string{}
		for _, file := range changed {
			for name := range altered(c, file) {
				owners[name] = append(owners[name], file)
			}
		}
		return owners
	})
	return slices.ContainsFunc(nearestTests(c.Base, languages, folders), func(file string) bool {
		content, _ := c.Base.Read(file) // one that cannot be read has no conditions
		if !maySkip(content) {
			return false
		}
		r, mentioned := reader{file, map[string]bool{}}, false
		for _, name := range words(content) {
			r.words[fold(name)] = true
			mentioned = mentioned || owners()[name] != nil || name == "importorskip"
		}
		if !mentioned {
			return false
		}
		all, _ := statements(file, content)
		for name := range conditions(all) {
			if slices.ContainsFunc(owners()[name], r.reaches) {
				return true
			}
		}
		return false
	})
}

func maySkip(code string) bool {
	return slices.ContainsFunc(skipHints, func(hint string) bool { return strings.Contains(code, hint) })
}

func words(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r > 'z' || r == '?' || !inWord(byte(r)) })
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func nearestTests(base bar.Tree, languages map[source.Language]bool, folders map[string]bool) (files []string) {
	shared := map[string]int{}
	base.Each(func(file string) {
		if language := source.LanguageOf(file); languages[language] && (isTest(file, language) || path.Base(file) == "conftest.py") {
			files = append(files, file)
			for dir := path.Dir(file); dir != "." && dir != "/" && shared[file] == 0; dir = path.Dir(dir) {
				if folders[dir] {
					shared[file] = len(dir)
				}
			}
		}
	})
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(shared[b], shared[a]) })
	return files[:min(len(files), maxTestFiles)]
}

// reader is a test file, with its words in lower case and without underscores.
type reader struct {
	file  string
	words map[string]bool
}

// reaches reports whether a name in the test could be that of a file: the test lies beside it, or names it or its folder.
func (r reader) reaches(file string) bool {
	names := func(name string) bool {
		parts := words(fold(name))
		return len(parts) > 0 && r.words[parts[0]]
	}
	language, dir := source.LanguageOf(file), path.Dir(file)
	return language == source.LanguageOf(r.file) &&
		(dir == path.Dir(r.file) || dir == "." || stem(file) == "index" || names(stem(file)) || language != source.Java && names(path.Base(dir)))
}

func stem(file string) string {
	if path.Base(file) == "__init__.py" {
		file = path.Dir(file)
	}
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

var (
	skipHints = []string{"skip", ".Skip(", ".Skipf(", ".SkipNow(", "SkipTest", "assumeT", "assumeF", "assumeN", "assumingThat", "runIf", "abledIf", "if:", "unless:", "pending", "omit"}
	// conditional has its condition in a group, and skip has it in the blocks around.
	conditional = pattern(`\b(?:skip[iI]f|skipUnless|runIf|assume(?:True|False|That|NotNull)|assumingThat|(?:En|Dis)abledIf)\((.*)|^skip:(.*)|` +
		`^(?:it|describe|context|specify|RSpec\.describe)\b.*,(?:if|unless|skip):(.*)|^(?:skip|pending|omit)\b.*?\b(?:if|unless)\b(.*)|` +
		`^(.*)\?.*\b(?:it|test|describe)\.skip\b|^if\b(.*)\b(?:skip|skipTest)\(|^omit_(?:if|unless)(.*)`)
	skip   = pattern(`^(return )?(\w+\.(Skip(f|Now)?|skip|skipTest)\(|raise [\w.]*SkipTest|(skip|pending|omit)($|[("]))`)
	branch = pattern(`^(?:else ?)?(?:if|elif|elsif|unless|switch|case)\b(.*)`)
	// loading declares nothing of the file's own, and may keep it from being imported.
	loading      = pattern(`^(import|from|raise)\b|^[^(]*=require\("[^.]`)
	importOrSkip = pattern(`importorskip\("(?:[\w.]*\.)?(\w+)"`)
	// declaration finds the name of a function, a property or a variable.
	declaration = pattern(`\b(?:def|function|func) ?(?:self\.|\([^)]*\))?(\w+)|^(?:[^=(]*?[^\w=(])?(\w+)(?::[^=(]+)?(?:\|\|)?=[^=]|^"?(\w+)"?:|^[^=(]*?(\w+)\(.*\)[^()]*$`)
)

// declares gives the name that a statement declares, if any.
func declares(s statement) string {
	m := declaration().FindStringSubmatch(s.text[:min(len(s.text), maxBody)])
	if m == nil || control().MatchString(s.text) || m[4] != "" && s.body == "" {
		return ""
	}
	return m[1] + m[2] + m[3] + m[4]
}

// conditions gives the names that decide whether the tests of a file are skipped.
func conditions(all []statement) map[string]bool {
	names, values := map[string]bool{}, map[string]string{}
	followed := map[[2]string]bool{}
	var follow func(code string, hops int)
	follow = func(code string, hops int) {
		code, _, _ = strings.Cut(code[:min(len(code), maxBody)], ",reason=")
		for _, name := range words(code) {
			if value, own := values[name]; !own || strings.Contains(code, "."+name) {
				names[name] = true
			} else if key := [2]string{name, value}; hops > 0 && !followed[key] {
				followed[key] = true
				follow(value, hops-1)
			}
		}
	}
	for _, s := range all {
		if s.scope == inFunction && s.head < 0 {
			if name := declares(s); name != "" {
				values[name] = s.body + s.text[strings.Index(s.text, name)+len(name):]
			}
		}
	}
	for _, s := range all {
		own, value := assigned(s.text[:min(len(s.text), maxBody)])
		if maySkip(s.text) {
			if m := importOrSkip().FindStringSubmatch(s.text); m != nil {
				names[importable+m[1]] = true
			} else if m := conditional().FindStringSubmatch(s.text); m != nil {
				follow(strings.Join(m[1:], " "), hops)
			} else if skip().MatchString(s.text) && s.head >= 0 {
				if m := branch().FindStringSubmatch(all[s.head].text); m != nil {
					follow(m[1], hops)
				}
			}
		}
		for _, name := range own {
			if !strings.Contains(value, name) { // which would be an import under its own name
				values[name] = value + s.body
			}
		}
	}
	return names
}

// altered gives the names whose declarations differ in a file, and those of the short ones that use them.
func altered(c bar.Change, file string) map[string]bool {
	before, after := declarations(c.Base, file), declarations(c.Tree, file)
	names := map[string]bool{}
	for _, side := range []map[string][]string{before, after} {
		for name := range side {
			if (len(before[name]) <= maxPredicate || strings.HasPrefix(name, importable)) && !slices.Equal(before[name], after[name]) {
				names[name] = true
			}
		}
	}
	for range hops {
		known := maps.Clone(names)
		for name, code := range after {
			if len(code) <= 4 && !strings.HasPrefix(name, importable) &&
				slices.ContainsFunc(words(strings.Join(code, " ")), func(used string) bool { return known[used] }) {
				names[name] = true
			}
		}
	}
	return names
}

// declarations gives the statements of each name that a file declares outside its functions.
func declarations(tree bar.Tree, file string) map[string][]string {
	u, _ := read(tree, file) // one that cannot be read declares nothing
	code := map[string][]string{}
	if len(u.statements) > 0 {
		code[importable+stem(file)] = []string{file}
	}
	owners := make([]string, len(u.statements))
	for i, s := range u.statements {
		head := statement{scope: onLoad}
		if s.head >= 0 {
			head, owners[i] = u.statements[s.head], owners[s.head]
		}
		if head.scope == onLoad {
			owners[i] = cmp.Or(declares(s), owners[i])
			if loading().MatchString(s.text) {
				owners[i] = importable + stem(file)
			} else if branch().MatchString(head.text) || head.text == "try:" {
				code[owners[i]] = append(code[owners[i]], head.text[:min(len(head.text), maxBody)], head.body)
			}
		}
		if owners[i] != "" {
			code[owners[i]] = append(code[owners[i]], s.text)
		}
	}
	delete(code, "")
	return code
}
