package tests

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// stem is the name by which a file is imported.
func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if source.LanguageOf(file) == source.Go || is(name, "index|__init__|mod") {
		return path.Base(path.Dir(file))
	}
	return name
}

// follow applies the refactoring to some of the base's test code. now is the change's version of its file, or nil.
func (r refactoring) follow(text, name string, now *file) string {
	if len(r.renames)+len(r.moves) == 0 {
		return text
	}
	f := &file{File: source.Lex(name, text)}
	kept := map[string]bool{} // where the change still has an old name, it means something else
	for i := 0; now != nil && i < len(now.Tokens); i++ {
		if r.renames[now.At(i)] != "" {
			kept[now.form(i)] = true
		}
	}
	var b strings.Builder
	at := 0
	for i, t := range f.Tokens {
		word, ok := r.renames[t.Text]
		ok = ok && !kept[f.form(i)]
		if m, moved := r.moves[cmp.Or(r.renames[f.At(i+2)], f.At(i+2))]; moved && is(f.At(i+1), ".|::") && t.Text == stem(m.from) && now != nil && !now.qualifies(t.Text, f.At(i+2)) {
			word, ok = stem(m.to), true
		}
		if ok && t.Kind == source.Word {
			b.WriteString(text[at:t.Offset] + word)
			at = t.Offset + len(t.Text)
		}
	}
	if text = b.String() + text[at:]; now == nil || len(r.moves) == 0 {
		return text
	}
	return r.reimport(outline(name, text), now)
}

// qualifies reports whether a file has a name after that of a module.
func (f *file) qualifies(module, name string) bool {
	if f.qualified == nil {
		f.qualified = map[[2]string]bool{}
		for i := range f.Tokens {
			if is(f.At(i+1), ".|::") {
				f.qualified[[2]string{f.At(i), f.At(i + 2)}] = true
			}
		}
	}
	return f.qualified[[2]string{module, name}]
}

// imports finds what a file says to bring in other code, and which package it is in.
func (f *file) imports() (all []span) {
	for i, s := range f.statements {
		switch {
		case s.start != i || s.outer != nil:
		case f.Language == source.Go && f.match(i, "import ("):
			for j := i + 2; j < s.end; j++ {
				if f.kind(j) == source.String && f.kind(j-1) == source.Word {
					all = append(all, span{j - 1, j})
				} else if f.kind(j) == source.String {
					all = append(all, span{j, j})
				}
			}
		case f.matchAny(i, "import|from|use|package !(|.|=", "from .|..", `require|require_relative "* $`) || is(f.At(i), "const|let|var") && f.holds(i, s.end, `= require ( "* ) $`):
			all = append(all, s.span)
		}
	}
	return all
}

// reimport takes, of the change's imports, those that only follow a name to the file where it now is.
func (r refactoring) reimport(f, now *file) string {
	// An import differs if the other file lacks it, and it names one of those modules.
	differing := func(of, other *file) (all []span, aliases string) {
		has := map[string]bool{}
		for _, s := range other.imports() {
			has[other.key(s.start, s.end)] = true
		}
		for _, s := range of.imports() {
			key := of.key(s.start, s.end)
			parts := strings.FieldsFunc(strings.TrimSuffix(key, "_test "), func(r rune) bool { return strings.ContainsRune(` "/.:`, r) })
			named := slices.ContainsFunc(parts, func(part string) bool { return r.modules[part] })
			if named && !has[key] {
				all = append(all, s)
				for i := s.start; i <= s.end; i++ {
					if is(of.At(i), "as|:") || of.Language == source.Go && i == s.start && of.kind(i) == source.Word && !is(of.At(i), "import|package") {
						aliases += of.key(i-1, i+1)
					}
				}
			}
		}
		return all, aliases
	}
	stale, oldAliases := differing(f, now)
	fresh, newAliases := differing(now, f)
	all := f.imports()
	if len(all) == 0 || len(fresh) == 0 || !strings.Contains(oldAliases, newAliases) { // an alias could give a name to other code
		return f.Text
	}
	var b strings.Builder
	at := 0
	write := func(packages bool) {
		for _, s := range fresh {
			if text := now.text(s); packages == (now.At(s.start) == "package") {
				if f.Language == source.Go && !packages {
					text = "import " + strings.TrimPrefix(text, "import ")
				}
				b.WriteString(text + "\n")
			}
		}
	}
	first := true
	for _, s := range all {
		from, to := f.offsets(s)
		clause := f.At(s.start) == "package"
		if first && (f.Language != source.Go && f.Language != source.Java && (len(stale) == 0 || s == stale[0])) {
			b.WriteString(f.Text[at:from])
			write(false)
			at, first = from, false
		}
		gone := len(stale) > 0 && stale[0] == s
		if gone {
			if b.WriteString(f.Text[at:from]); clause {
				write(true)
			}
			at, stale = to, stale[1:]
		}
		if first && clause {
			b.WriteString(f.Text[at:to] + "\n")
			write(false)
			at, first = to, false
		}
	}
	return b.String() + f.Text[at:]
}

// homes maps a deleted file to the added one that has its tests, if they moved with the program's code.
func (r refactoring) homes(c *comparison) map[string]string {
	homes, taken := map[string]string{}, map[string]bool{}
	for _, u := range c.base.units(test) {
		if now := c.became[u]; now != nil && len(r.moves) > 0 {
			from, to := u.file.path, now.file.path
			along := !testfile.Supports(from) && !testfile.Supports(to) || path.Dir(from) != path.Dir(to) && path.Base(from) == path.Base(to)
			if along && homes[from] == "" && !taken[to] && c.tree.files[from] == nil && c.base.files[to] == nil {
				homes[from], taken[to] = to, true
			}
		}
	}
	return homes
}

// bump gives the new version to those lines that the change gives it to, and alters in no other way.
func (r refactoring) bump(before, after string) string {
	if len(r.versions) == 0 {
		return before
	}
	has := map[string]bool{}
	for line := range strings.Lines(after) {
		has[line] = true
	}
	var b strings.Builder
	since := maxDepth // lines, since one that speaks of a version
	for line := range strings.Lines(before) {
		if since++; strings.Contains(strings.ToLower(line), "version") {
			since = 0
		}
		for _, old := range slices.Sorted(maps.Keys(r.versions)) {
			if bumped := strings.ReplaceAll(line, old, r.versions[old]); !has[line] && has[bumped] && (since < maxDepth || len(before) < 4096) {
				line = bumped
			}
		}
		b.WriteString(line)
	}
	return b.String()
}
