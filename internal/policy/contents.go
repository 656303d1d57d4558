package policy

import (
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/manifest"
)

// Between these sizes, both sides of a change are parsed at once. A smaller file
// is quick anyway, and two larger ones would take too much memory.
const (
	minSideBySide = 1 << 20
	maxSideBySide = 16 << 20
)

// contents is what a manifest holds, as far as the rules care.
type contents struct {
	forbidden  map[manifest.Dependency][]int
	unreadable error
}

// excuse drops the packages that were there before.
func (c contents) excuse(had contents) {
	for dep := range had.forbidden {
		delete(c.forbidden, dep)
	}
}

func (j manifestJudge) contents(file string, e Entry) (contents, error) {
	b, err := j.load(file, e)
	return j.parse(b), err
}

// sides returns what a changed manifest holds now. The old side is seldom needed,
// so it is nil unless waiting to find that out would take long.
func (j manifestJudge) sides(c Change) (now contents, old *contents, err error) {
	after, err := j.load(c.Path, c.New)
	if err != nil || len(after.data) < minSideBySide || len(after.data) > maxSideBySide {
		return j.parse(after), nil, err
	}
	before, err := j.load(c.Path, c.Old)
	if err != nil || len(before.data) > maxSideBySide {
		return j.parse(after), nil, err
	}
	had := make(chan contents)
	go func() { had <- j.parse(before) }()
	now = j.parse(after)
	return now, new(<-had), nil
}

// blob is a manifest that is not parsed yet. It has no file if there is nothing to parse.
type blob struct {
	file       string
	data       []byte
	unreadable error
}

func (j manifestJudge) load(file string, e Entry) (blob, error) {
	if e.absent() {
		return blob{}, nil
	}
	if e.link() {
		return blob{unreadable: fmt.Errorf("it is a %s; make it a plain file", e.kind())}, nil
	}
	data, err := j.read(e.ID)
	if errors.Is(err, ErrTooLarge) {
		return blob{unreadable: err}, nil
	}
	if err != nil {
		return blob{}, fmt.Errorf("reading %s: %w", displayFile(file), err)
	}
	return blob{file: file, data: data}, nil
}

func (p *Policy) parse(b blob) contents {
	if b.file == "" {
		return contents{unreadable: b.unreadable}
	}
	deps, unreadable := manifest.Parse(b.file, b.data)
	found := contents{forbidden: map[manifest.Dependency][]int{}, unreadable: unreadable}
	for _, dep := range deps {
		if ids := p.packages.match(dep); len(ids) > 0 {
			found.forbidden[dep] = ids
		}
	}
	return found
}
