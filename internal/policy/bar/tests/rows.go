package tests

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

const (
	iterators = "forEach|each|each_pair|each_with_index|iter|into_iter|items"
	narrowers = "slice|filter|take|first|drop"
)

// looped reports whether something loops over the tokens from start to end.
func (f *file) looped(start, end int) bool {
	if f.At(start-1) == "&" {
		start--
	}
	if f.match(start-2, "vec !") {
		start -= 2
	}
	parent := f.Tokens[start].Parent
	return f.match(end+1, ". "+iterators) || f.match(start-2, "each|for|entries (") ||
		is(f.At(start-1), "of|in|range|:") && (f.At(f.statements[start].start) == "for" || f.match(parent-1, "for (")) && f.At(end+1) != "(" ||
		f.match(parent-1, "parametrize (") && f.At(start-1) == "," || f.match(start-2, "params =") ||
		f.match(parent-1, "CsvSource|ValueSource|EnumSource (")
}

func (f *file) readLoops() {
	f.iterated = map[string]bool{}
	for i, t := range f.Tokens {
		if t.Kind != source.Word {
			continue
		}
		if f.match(i-2, "] . "+narrowers+" (") && f.looped(f.Tokens[i-2].Pair, f.Tokens[i+1].Pair) {
			f.owners[i].marks = append(f.owners[i].marks, mark{what: sliced, on: f.owners[i]})
		}
		end := i
		if f.match(i+1, ". "+narrowers+" (") {
			end = f.Tokens[i+3].Pair
		} else if f.At(i+1) == "[" && f.holds(i+1, f.Tokens[i+1].Pair, ":|..") {
			end = f.Tokens[i+1].Pair
		}
		if f.looped(i, end) {
			if f.iterated[t.Text] = true; end > i {
				f.owners[i].marks = append(f.owners[i].marks, mark{what: sliced, key: f.key(i+1, end), on: f.owners[i]})
			}
		}
	}
}

// readRows gives a unit the rows of the table that starts at a token, if one does.
func (f *file) readRows(i int) {
	u, s, t := f.owners[i], f.statements[i], f.Tokens[i]
	add := func(key string, at span) {
		u.claims = append(u.claims, claim{key: "row " + key, file: f, span: at, row: true, strength: exact})
	}
	named := func() bool {
		name := s.start
		for is(f.At(name), "const|let|var|export|static|mut") {
			name++
		}
		return f.iterated[f.At(name)] && is(f.At(name+1), "=|:=|:") && (t.Pair == s.end || is(f.At(t.Pair+1), ";|as") || f.match(t.Pair+1, ". freeze"))
	}
	switch {
	case f.matchAny(i, "# [ case|test_case !]"):
		add(f.key(i, f.Tokens[i+1].Pair), span{i, f.Tokens[i+1].Pair})
	case t.Kind == source.String && (is(t.Text, "%w*|%i*") && (f.looped(i, i) || named()) || f.At(i-1) == "each" || f.match(i-2, "textBlock =")):
		rows := strings.Split(t.Value(), "\n")
		if t.Text[0] == '%' {
			rows = strings.Fields(strings.Trim(t.Text[2:], "[](){}"))
		}
		for _, row := range rows {
			if row = strings.Join(strings.Fields(row), " "); row != "" {
				add(row, span{i, i})
			}
		}
	case t.Kind != source.Open || f.kind(i-1) == source.Word && f.Language != source.Go && !is(f.At(i-1), "of|in"):
	case f.Language == source.Go && (t.Text != "{" || f.At(i-1) == "struct"):
	case (f.Language == source.Go || f.Language == source.Java) && f.match(i, "{ {") && f.Tokens[i+1].First && !f.match(t.Parent, "{ {") && (u.role == test || t.Parent < 0),
		f.Language == source.Go && f.match(s.start, "for ~range [|map") && f.At(t.Pair+1) == "{",
		f.Language == source.Java && f.match(i-3, "Stream . of (") && u.role == helper,
		f.Language != source.Go && f.looped(i, t.Pair) && !is(f.At(i-1), ")|]") && (f.Language != source.Python || f.At(i-1) != ":"), named() && !is(f.At(i-1), ")"):
		for _, e := range f.elements(i) {
			add(f.key(e.start, e.end), e)
		}
	}
}
