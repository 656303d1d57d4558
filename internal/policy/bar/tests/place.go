package tests

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

var (
	// convention is the part of a file's name by which runners find it.
	convention = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[._-](test|spec|cy)\.|^(test|spec)[_-]|^tests?\.|(Tests?|TestCase|IT)\.|^Test`)
	})
	testRoot = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*?/)??(tests?|specs?|__tests__|e2e)/`) })
	aside    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|/)(\.[^/]*|_[^_/][^/]*|disabled|skip(ped)?|ignored?|archived?|quarantined?|manual|old|attic|pending|flaky|build|dist|vendor)/`)
	})
)

// places knows where the runners look for tests, from their defaults and from where the base has some.
type places struct {
	// known holds the directory and convention of each of the base's test files, and the names that has is asked about.
	known func() map[string]bool
}

func newPlaces(base bar.Tree) *places {
	return &places{known: sync.OnceValue(func() map[string]bool {
		known := map[string]bool{}
		base.Each(func(file string) {
			if testfile.Is(file) {
				known[path.Dir(file)+"\x00"+style(file)], known[path.Dir(file)] = true, true
				known["snapshot\x00"+fold(file)] = true
			} else if source.LanguageOf(file) == source.Python {
				known["module\x00"+fold(file)], known["module\x00"+fold(path.Dir(file))] = true, true
			}
			if language := source.LanguageOf(file); language == source.Ruby || language == source.Java && !testfile.Supports(file) {
				known["class\x00"+fold(file)] = true
			}
		})
		return known
	})}
}

// fold spells a file and the class in it alike.
func fold(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return strings.ToLower(strings.ReplaceAll(stem, "_", ""))
}

// has reports whether the base has a class, a Python module, or a test that a snapshot belongs to, of this name.
func (p *places) has(kind, name string) bool { return p.known()[kind+"\x00"+fold(name)] }

func style(file string) string {
	found := convention().FindString(path.Base(file))
	if language := source.LanguageOf(file); found != "" && found != "IT." && (language == source.Java || language == source.Python && !is(found, "tests.|test.")) {
		found = "default" // their runners take each of these
	}
	return string(source.LanguageOf(file)) + found
}

// looksAt reports whether a file can hold tests that run.
func (*places) looksAt(file string) bool {
	if source.LanguageOf(file) == source.Go {
		return strings.HasSuffix(file, "_test.go") && !is(path.Base(file), "_*|.*") && !testfile.Data(file)
	}
	return !testfile.Data(file)
}

// reaches reports whether a runner that found a test in one file would find it in another.
func (p *places) reaches(from, to string) bool {
	language := source.LanguageOf(to)
	switch {
	case from == to:
		return true
	case language != source.LanguageOf(from) || !p.looksAt(to) || aside().FindString(to) != "" && aside().FindString(to) != aside().FindString(from):
		return false
	case language == source.Go:
		return true
	case language == source.Rust:
		return !strings.Contains("/"+to, "/examples/") && !strings.Contains("/"+to, "/benches/")
	case style(from) == string(language) && language != source.JavaScript: // it was a mixin, or shared examples
		return true
	case style(from) == style(to) || style(from) == string(language):
		if testRoot().FindString(from) == testRoot().FindString(to) {
			return true
		}
	}
	return style(to) != string(language) && p.known()[path.Dir(to)+"\x00"+style(to)]
}
