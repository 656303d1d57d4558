package checks

import (
	"path"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/checks/part"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

type value = dependencies.Value

// source is a file on one side of a change.
type source struct {
	path, text string
	exists     bool
}

// view notes what matters in a file.
type view func(source, facts) error

// facts holds texts under labels, which tell the reviewer where to look.
type facts map[fact][]string

type fact struct {
	label string
	when  direction
}

// direction says which difference in a fact matters.
type direction int

const (
	altered direction = iota
	gained
	lost
)

const (
	wholeFile = ""
	// maxLabel bounds a name from a file that many labels repeat.
	maxLabel = 100
)

func (f facts) add(when direction, label, text string) {
	f[fact{label, when}] = append(f[fact{label, when}], text)
}

// version finds a version by what stands before it, so that a threshold is not taken for one.
var version = lazy(`(?i)(\w@[v^~]?|[a-z\]][=>~]=|version\w{0,20}[\s"':?=]{1,8}v?|/v)\d+(?:\.\d+)+|(\w@[v^~]?)\d+\b`)

// differences adds the labels under which a view of two sides differs. Unless it is exact, it overlooks versions.
func differences(look view, before, after source, exact bool, labels map[string]bool) error {
	sides := [2]facts{{}, {}}
	for i, s := range []source{before, after} {
		if err := look(s, sides[i]); err != nil {
			return err
		}
		for _, texts := range sides[i] {
			for j := 0; !exact && j < len(texts); j++ {
				texts[j] = version().ReplaceAllString(texts[j], "$1$2")
			}
		}
	}
	for i, side := range sides {
		for f, texts := range side {
			other := sides[1-i][f]
			if f.when == altered && strings.Join(texts, "\x00")+strconv.Itoa(len(texts)) != strings.Join(other, "\x00")+strconv.Itoa(len(other)) ||
				f.when == [2]direction{lost, gained}[i] && !subset(texts, other) {
				labels[f.label] = true
			}
		}
	}
	return nil
}

func subset(some, all []string) bool {
	has := map[string]bool{}
	for _, text := range all {
		has[text] = true
	}
	for _, text := range some {
		if !has[text] {
			return false
		}
	}
	return true
}

func verbatim(s source, f facts) error {
	if s.exists {
		f.add(altered, wholeFile, s.text)
	}
	return nil
}

// appears is for a file that matters by being there.
func appears(s source, f facts) error {
	if s.exists {
		f.add(gained, wholeFile, "")
	}
	return nil
}

// whole sees all of a file but its comments and layout.
func whole(s source, f facts) error {
	format := part.Format(s.path)
	if path.Ext(s.path) == path.Base(s.path) && strings.HasPrefix(strings.TrimSpace(s.text), "{") {
		format = "json"
	}
	if root, err := dependencies.Decode(format, s.text); err == nil {
		s.text = canonical(root, "$schema")
	} else if format == "" {
		s.text = plain(s)
	}
	return verbatim(s, f)
}

// document makes a view from a reader of the decoded file.
func document(read func(root *value, f facts)) view {
	return func(s source, f facts) error {
		root, err := dependencies.Decode(part.Format(s.path), s.text)
		if err == nil {
			read(root, f)
		}
		return err
	}
}

// parts sees the values at some dotted keys.
func parts(keys ...string) view {
	return func(s source, f facts) error {
		return document(func(root *value, f facts) {
			for _, key := range keys {
				found := at(root, key)
				if part.Format(s.path) == "xml" { // the root element need not be named
					found = append(found, at(root, "*."+key)...)
				}
				for _, v := range found {
					f.add(altered, key, canonical(v, ""))
				}
			}
		})(s, f)
	}
}

// at finds the values at dotted keys. A key may hold dots itself, * is any key or item, and a list's items are searched.
func at(v *value, keys string) (found []*value) {
	for _, child := range v.Children {
		if keys == "*" || keys == child.Key {
			found = append(found, child)
		} else if rest, ok := strings.CutPrefix(keys, "*."); ok {
			found = append(found, at(child, rest)...)
		} else if child.Key == "" {
			found = append(found, at(child, keys)...)
		} else if rest, ok := strings.CutPrefix(keys, child.Key+"."); ok {
			found = append(found, at(child, rest)...)
		} else if strings.HasPrefix(child.Key, keys+".") { // as INI's [flake8.local]
			found = append(found, child)
		}
	}
	return found
}

// textAt gives the last, as the tools do.
func textAt(v *value, keys string) (text string) {
	for _, found := range at(v, keys) {
		text = found.Text
	}
	return text
}

// canonical writes a value in one way, without the entries under one key.
func canonical(v *value, without string) string {
	var b strings.Builder
	var write func(*value)
	write = func(v *value) {
		b.WriteString(strconv.Quote(v.Key) + strconv.Quote(v.Text) + "{")
		for _, child := range v.Children {
			if without == "" || child.Key != without {
				write(child)
			}
		}
		b.WriteByte('}')
	}
	write(v)
	return b.String()
}

func descend(v *value, visit func(*value)) {
	visit(v)
	for _, child := range v.Children {
		descend(child, visit)
	}
}

// note adds each value at some keys.
func (f facts) note(when direction, root *value, keys ...string) {
	for _, key := range keys {
		for _, v := range at(root, key) {
			f.add(when, strings.TrimSuffix(key, ".*"), canonical(v, ""))
		}
	}
}
