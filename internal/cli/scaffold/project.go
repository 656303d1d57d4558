package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Tree is the files of a commit, which is all that a lane will see.
type Tree struct {
	Paths []string
	Read  func(path string) ([]byte, error)
}

// project reads a tree whose paths are sorted, and keeps the first error.
type project struct {
	Tree
	err error
	ci  []string
}

func (p *project) has(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		_, found := slices.BinarySearch(p.Paths, path)
		return found
	})
}

func (p *project) matches(patterns ...string) bool { return len(p.matching(patterns...)) > 0 }

func (p *project) matching(patterns ...string) []string {
	set := glob.Granting(patterns...)
	return slices.DeleteFunc(slices.Clone(p.Paths), func(path string) bool { return len(set.Match(path)) == 0 })
}

func (p *project) anyHolds(pattern *regexp.Regexp, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return pattern.MatchString(p.peek(path)) })
}

// text is empty for a file that is absent.
func (p *project) text(path string) string {
	text, err := p.decode(path)
	p.fail(path, err)
	return text
}

// peek is for a file that is only evidence: one that cannot be read shows nothing.
func (p *project) peek(path string) string {
	text, _ := p.decode(path)
	return text
}

// declared is the text of the files that match, without their comments.
func (p *project) declared(patterns ...string) string {
	return joined(p.matching(patterns...), func(file string) string { return aside.ReplaceAllString(p.peek(file), "") })
}

func joined(files []string, read func(string) string) string {
	var b strings.Builder
	for _, file := range files {
		b.WriteString(read(file) + "\n")
	}
	return b.String()
}

func (p *project) decode(path string) (string, error) {
	if !p.has(path) {
		return "", nil
	}
	data, err := p.Read(path)
	return strings.ReplaceAll(text.Decode(data), "\r\n", "\n"), err
}

func (p *project) fail(path string, err error) {
	if err != nil {
		p.err = cmp.Or(p.err, fmt.Errorf("%s: %w", path, err))
	}
}

// find returns a pattern's group in the first of the files that matches it.
func (p *project) find(pattern *regexp.Regexp, paths ...string) string {
	for _, path := range paths {
		if m := pattern.FindStringSubmatch(p.text(path)); m != nil {
			return m[1]
		}
	}
	return ""
}

// hostPattern follows a URL's scheme, and captures the host without any credentials.
const hostPattern = `(?:[^\s/@"']*@)?([a-zA-Z0-9][a-zA-Z0-9.-]*(?::\d+)?)`

// source is a URL after a key by which manifests and lockfiles say where a package comes from.
var source = regexp.MustCompile(`(?i)(?:resolved|tarball|registry|registryServer|index|index-url|source|git)["']?[\s:=]+["']?(?:\w+\+)?https?://` + hostPattern)

// hosts lists where the files say that packages come from.
func (p *project) hosts(paths ...string) []string {
	var texts []string
	for _, path := range paths {
		texts = append(texts, p.text(path))
	}
	return hostsIn(source, texts...)
}

func hostsIn(pattern *regexp.Regexp, texts ...string) (hosts []string) {
	for _, text := range texts {
		for _, m := range pattern.FindAllStringSubmatch(text, -1) {
			hosts = append(hosts, strings.ToLower(m[1]))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(hosts)))
}
