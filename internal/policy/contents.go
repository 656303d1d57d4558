package policy

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// Between these sizes, both sides of a change are parsed at once. A smaller file
// is quick anyway, and two larger ones would take too much memory.
const (
	minSideBySide = 1 << 20
	maxSideBySide = 16 << 20
)

// contents is what a manifest holds, as far as the rules care.
type contents struct {
	dependencies.Contents
	// The forbidden packages, with their rules, among its dependencies, its doubts and its strings.
	forbidden, mentioned, quoted packages
}

type packages map[dependencies.Dependency][]int

func (c contents) harmless() bool { return len(c.forbidden)+len(c.quoted)+len(c.Doubts) == 0 }

func (j *manifestJudge) contents(file string, e git.Entry) contents { return j.parse(j.load(file, e)) }

// sides returns what a changed manifest holds now. The old side is seldom needed,
// so it is nil unless waiting to find that out would take long.
func (j *manifestJudge) sides(c git.Change) (now contents, old *contents) {
	after := j.load(c.Path, c.New)
	if len(after.data) < minSideBySide || len(after.data) > maxSideBySide {
		return j.parse(after), nil
	}
	before := j.load(c.Path, c.Old)
	if len(before.data) > maxSideBySide {
		return j.parse(after), nil
	}
	had := make(chan contents)
	go func() { had <- j.parse(before) }()
	now = j.parse(after)
	return now, new(<-had)
}

// blob is a manifest that is not parsed yet. It has no file if there is nothing to parse.
type blob struct {
	file, id   string
	data       []byte
	unreadable error
}

func (j *manifestJudge) load(file string, e git.Entry) blob {
	if e.Absent() || j.err != nil {
		return blob{}
	}
	if e.Link() {
		return blob{id: e.ID, unreadable: fmt.Errorf("it is a %s; make it a plain file", kind(e))}
	}
	data, err := j.read(e.ID)
	if errors.Is(err, ErrTooLarge) {
		return blob{id: e.ID, unreadable: err}
	}
	if err != nil {
		j.err = fmt.Errorf("reading %s: %w", displayFile(file), err)
		return blob{}
	}
	return blob{file: file, data: data}
}

func (b blob) parse(read func(file string, data []byte) dependencies.Contents) dependencies.Contents {
	switch {
	case b.unreadable != nil:
		return dependencies.Contents{Err: b.unreadable, Doubts: []dependencies.Doubt{{Why: "cannot be read: " + b.unreadable.Error(), Key: b.id}}}
	case b.file == "":
		return dependencies.Contents{}
	}
	return read(b.file, b.data)
}

func (p *Policy) parse(b blob) contents {
	return p.sift(dependencies.EcosystemOf(b.file), b.parse(dependencies.Read))
}

// sift finds the forbidden packages in a file of an ecosystem.
func (p *Policy) sift(e dependencies.Ecosystem, file dependencies.Contents) contents {
	found := contents{Contents: file, forbidden: packages{}, mentioned: packages{}, quoted: packages{}}
	keep := func(into packages, deps iter.Seq[dependencies.Dependency]) {
		for dep := range deps {
			if ids := p.packages.match(dep); len(ids) > 0 {
				into[dep] = ids
			}
		}
	}
	keep(found.forbidden, slices.Values(file.Dependencies))
	if p.packages.guarded[e] {
		for _, doubt := range file.Doubts {
			keep(found.mentioned, dependencies.Mentions(e, doubt.Text))
		}
		keep(found.quoted, dependencies.Mentions(e, strings.Join(file.Strings, "\n")))
	}
	return found
}
