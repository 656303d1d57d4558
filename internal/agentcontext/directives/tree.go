package directives

import (
	"path"
	"strings"
)

// tree is a directory of a Source, in which names match in any letter case.
type tree struct {
	source Source
	// files are below the directory, in lower case. spelled has their paths in source.
	files   []string
	spelled map[string]string
}

func subtree(source Source, paths []string, dir string) tree {
	t := tree{source: source, spelled: map[string]string{}}
	prefix := strings.TrimPrefix(dir+"/", "./")
	for _, p := range paths {
		if len(p) > len(prefix) && strings.EqualFold(p[:len(prefix)], prefix) {
			if name := strings.ToLower(p[len(prefix):]); t.spelled[name] == "" {
				t.files, t.spelled[name] = append(t.files, name), p
			}
		}
	}
	return t
}

// find returns the source's path of the first name that is a file. No name leads out of the tree.
func (t tree) find(names ...string) string {
	for _, name := range names {
		if p := t.spelled[strings.ToLower(path.Clean(name))]; p != "" {
			return p
		}
	}
	return ""
}
