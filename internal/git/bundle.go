package git

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// workRef names the commit that a bundle is for.
const workRef = "refs/heads/lane"

// Bundle writes a commit as a git bundle, without what the commit without already has.
func (r *Repo) Bundle(ctx context.Context, commit, without string, w io.Writer) error {
	return r.bundle(ctx, map[string]string{workRef: commit}, without, w)
}

// bundle writes the header that gitformat-bundle(5) describes, so that the refs need not exist here.
func (r *Repo) bundle(ctx context.Context, refs map[string]string, without string, w io.Writer) error {
	names := slices.Sorted(maps.Keys(refs))
	var header, revisions strings.Builder
	if format := objectFormat(refs[names[0]]); format == "sha1" {
		header.WriteString("# v2 git bundle\n")
	} else {
		header.WriteString("# v3 git bundle\n@object-format=" + format + "\n")
	}
	if without != "" {
		fmt.Fprintf(&header, "-%s \n", without)
		fmt.Fprintf(&revisions, "^%s\n", without)
	}
	for _, name := range names {
		fmt.Fprintln(&header, refs[name], name)
		if strings.HasPrefix(name, submodulePrefix) {
			fmt.Fprintln(&revisions, "--shallow", refs[name])
		}
		fmt.Fprintln(&revisions, refs[name])
	}
	if _, err := io.WriteString(w, header.String()+"\n"); err != nil {
		return err
	}
	return r.run(ctx, strings.NewReader(revisions.String()), w, "pack-objects", "--revs", "--thin", "--delta-base-offset", "--quiet", "--stdout")
}

// unbundle stores a bundle's objects and returns its refs. It sets none.
func (r *Repo) unbundle(ctx context.Context, file string) (map[string]string, error) {
	out, err := r.output(ctx, "bundle", "unbundle", file)
	refs := map[string]string{}
	for line := range strings.SplitSeq(out, "\n") {
		id, name, _ := strings.Cut(line, " ")
		refs[name] = id
	}
	return refs, err
}
