package feedback

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// plan is the checkout as a call would leave it. Its paths are absolute and resolved.
type plan struct {
	checkout string
	files    map[string]outcome
	// made holds the directories that the call creates.
	made     map[string]bool
	installs []install
}

// outcome is what becomes of a path. Content is nil where it cannot be told.
type outcome struct {
	deleted bool
	content *string
}

func newPlan(checkout string) *plan {
	return &plan{checkout: resolve(checkout, true), files: map[string]outcome{}, made: map[string]bool{}}
}

// relative returns a path from the repository's root, if a change could hold it.
func (p *plan) relative(name string) (string, bool) {
	name, err := filepath.Rel(p.checkout, name)
	return name, err == nil && inRepository(name) && !slices.Contains(strings.Split(name, "/"), ".git")
}

func (p *plan) exists(name string) bool {
	if o, planned := p.files[name]; planned {
		return !o.deleted
	}
	_, err := os.Lstat(name)
	return err == nil || p.made[name]
}

func (p *plan) isDir(name string) bool {
	if _, planned := p.files[name]; planned {
		return p.made[name]
	}
	info, err := os.Lstat(name)
	return p.made[name] || err == nil && info.IsDir()
}

func (p *plan) content(name string) *string {
	if o, planned := p.files[name]; planned {
		return o.content
	}
	return readContent(name)
}

func (p *plan) write(name string, content *string) {
	if !p.isDir(name) && len(p.files) < maxItems {
		p.files[name] = outcome{content: content}
	}
}

func (p *plan) remove(name string) {
	if !p.exists(name) || len(p.files) >= maxItems {
		return
	}
	maps.DeleteFunc(p.files, func(other string, _ outcome) bool { return strings.HasPrefix(other, name+"/") })
	delete(p.made, name)
	p.files[name] = outcome{deleted: true}
}

func (p *plan) mkdir(name string) {
	for ; name != "/" && !p.made[name]; name = path.Dir(name) {
		p.made[name] = true
	}
}

// copy copies a file, or the files that a directory holds now.
func (p *plan) copy(from, to string) {
	if !p.isDir(from) {
		p.write(to, p.content(from))
		return
	}
	if _, judged := p.relative(to); !judged {
		return
	}
	p.mkdir(to)
	visits := 0
	_ = filepath.WalkDir(from, func(name string, entry fs.DirEntry, _ error) error {
		if visits++; visits > maxItems {
			return fs.SkipAll
		}
		if entry != nil && !entry.IsDir() && p.exists(name) {
			p.write(to+strings.TrimPrefix(name, from), p.content(name))
		}
		return nil
	})
}

func (p *plan) install(dir string, e dependencies.Ecosystem, names []string) {
	dir, judged := p.relative(resolve(dir, true))
	for _, name := range names {
		if judged && len(p.installs) < maxItems && len(name) <= maxNameSize {
			p.installs = append(p.installs, install{Dir: dir, Ecosystem: e, Name: name})
		}
	}
}

func (p *plan) apply(dir string, w Write) {
	name := resolve(join(dir, w.Path), !w.Delete)
	switch {
	case w.Delete:
		p.remove(name)
	case w.Content != nil || len(w.Edits) == 0:
		p.write(name, edited(w.Content, w.Edits))
	case p.exists(name):
		p.write(name, edited(p.content(name), w.Edits))
	default:
		p.write(name, edited(new(""), w.Edits))
	}
}

// edited returns nil if an edit does not apply, since a tool may match more loosely.
func edited(content *string, edits []Edit) *string {
	if content == nil {
		return nil
	}
	s := *content
	for _, e := range edits {
		if !strings.Contains(s, e.Old) { // models write LF, and tools keep a file's CRLF
			e.Old, e.New = strings.ReplaceAll(e.Old, "\n", "\r\n"), strings.ReplaceAll(e.New, "\n", "\r\n")
		}
		n := strings.Count(s, e.Old)
		if !e.All {
			n = min(n, 1)
		}
		switch {
		case e.Old == "":
			s += e.New
		case n == 0 || len(s)+n*(len(e.New)-len(e.Old)) > maxContentSize:
			return nil
		default:
			s = strings.Replace(s, e.Old, e.New, n)
		}
	}
	return &s
}

// question puts the plan in the warden's terms. Sorted, a directory is deleted before its files are written.
func (p *plan) question() question {
	q := question{Installs: p.installs, Draft: true}
	room := maxManifestBytes
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		relative, judged := p.relative(name)
		if !judged {
			continue
		}
		f, o := file{Path: relative, Action: actionDelete}, p.files[name]
		if !o.deleted {
			f = describe(name, relative, o.content)
		}
		if size := len(f.Before) + len(f.After); size <= room {
			room -= size
		} else {
			f.Before, f.After = nil, nil
		}
		q.Files = append(q.Files, f)
	}
	return q
}

func describe(name, relative string, content *string) file {
	if content == nil {
		return file{Path: relative, Action: actionRewrite, Blob: blobOf(readContent(name))}
	}
	f := file{Path: relative, Action: actionWrite, Blob: blobOf(content)}
	if dependencies.Recognized(relative) {
		f.After = []byte(*content)
		if before := readContent(name); before != nil {
			f.Before = []byte(*before)
		}
	}
	return f
}
