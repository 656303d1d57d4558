package scaffold

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

var (
	proseTypes = []string{"md", "rst", "adoc", "rdoc"}
	proseDirs  = []string{"doc", "docs"}
	// sources are the files that a build or a test consists of.
	sources = []string{
		"**/*.{go,rs,py,rb,rake,java,kt,kts,groovy,gradle,scala,js,jsx,cjs,mjs,ts,tsx,cts,mts,vue,svelte,sh}",
		"**/{pom.xml,Rakefile}", "{pytest.ini,tox.ini}",
	}
	notOurs = []string{"**/{vendor,node_modules}", ".*/**"}

	// literal is a string that may be a path, or what Go embeds.
	literal = regexp.MustCompile("[\"'`>]([\\w./*-]{3,200})[\"'`<]|//go:embed(.*)")
	// plainName needs no escaping in a pattern.
	plainName = regexp.MustCompile(`^[\w.-]+$`)
)

// maxSkipPaths is the API's limit.
const maxSkipPaths = 64

// docsSkip spares a change to documentation the checks. It leaves out what the project's code
// names, since that may be compiled in or tested.
func docsSkip(p *project, except []v1alpha1.Name) []v1alpha1.Skip {
	named := namedByCode(p)
	var paths []string
	for _, file := range p.matching("*.{" + strings.Join(proseTypes, ",") + "}") {
		if plainName.MatchString(file) && !named[file] && !named["*"+path.Ext(file)] {
			paths = append(paths, file)
		}
	}
	types := slices.DeleteFunc(slices.Clone(proseTypes), func(ext string) bool { return named["*."+ext] })
	for _, dir := range proseDirs {
		for _, ext := range types {
			if pattern := dir + "/**/*." + ext; !named[dir+"/"] && p.matches(pattern) {
				paths = append(paths, pattern)
			}
		}
	}
	if len(paths) == 0 {
		return nil
	}
	return []v1alpha1.Skip{{Name: "docs", Paths: globs(paths[:min(len(paths), maxSkipPaths)]...), Except: except}}
}

// namedByCode holds the last part of each path in the sources, and its first part with a slash.
func namedByCode(p *project) map[string]bool {
	named, foreign := map[string]bool{}, glob.Granting(notOurs...)
	for _, file := range p.matching(sources...) {
		if len(foreign.Match(file)) > 0 {
			continue
		}
		dir, _, _ := strings.Cut(file, "/")
		inDocs := slices.Contains(proseDirs, dir)
		for _, m := range literal.FindAllStringSubmatch(p.peek(file), -1) {
			for name := range strings.FieldsSeq(m[1] + m[2]) {
				switch {
				case m[2] != "" && inDocs:
					named[dir+"/"] = true
				case inDocs: // a site's own configuration, which names every page
				default:
					first, _, _ := strings.Cut(strings.TrimLeft(name, "./"), "/")
					named[path.Base(name)], named[first+"/"] = true, true
				}
			}
		}
	}
	return named
}
