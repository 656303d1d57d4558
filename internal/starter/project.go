package starter

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lanekeeper/lanekeeper/internal/glob"
)

// Tree is the files of a commit, which is all that a lane will see.
type Tree struct {
	Paths []string
	Read  func(path string) ([]byte, error)
}

// project reads a tree, and keeps the first error.
type project struct {
	Tree
	err error
}

func (p *project) has(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return slices.Contains(p.Paths, path) })
}

func (p *project) matches(patterns ...string) bool {
	return slices.ContainsFunc(p.Paths, func(path string) bool { return glob.Match(patterns, path) })
}

// text is empty for a file that is absent.
func (p *project) text(path string) string {
	if !p.has(path) {
		return ""
	}
	data, err := p.Read(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	p.fail(path, err)
	return string(data)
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

// source is a URL after a key by which manifests and lockfiles say where a package comes from.
var source = regexp.MustCompile(`(?i)(?:resolved|tarball|registry|registryServer|index|index-url|source|git)["']?[\s:=]+["']?(?:\w+\+)?https?://(?:[^\s/@"']*@)?([a-z0-9][a-z0-9.-]*(?::\d+)?)`)

// hosts lists where the files say that packages come from.
func (p *project) hosts(paths ...string) []string {
	var hosts []string
	for _, path := range paths {
		for _, m := range source.FindAllStringSubmatch(p.text(path), -1) {
			hosts = append(hosts, strings.ToLower(m[1]))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(hosts)))
}
