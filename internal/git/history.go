package git

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// fetchedPrefix starts the refs by which a fetch tells the host what is here already.
const fetchedPrefix = "refs/fetched/"

// FetchHistory brings commits with all of their history.
func (m Remote) FetchHistory(ctx context.Context, r *Repo, commits ...string) error {
	// Without its cut, a ref would tell the host that its whole history is here.
	if err := errors.Join(r.CutHistory(), os.RemoveAll(r.path(fetchedPrefix))); err != nil {
		return err
	}
	// The host's own history may be cut short.
	return m.fetch(ctx, r, "--update-shallow", commits...)
}

// FetchDepth brings commits with so many generations of history, themselves
// included. A later call asks only for what this one did not bring.
func (m Remote) FetchDepth(ctx context.Context, r *Repo, depth int, commits ...string) error {
	var refspecs []string
	for _, commit := range commits {
		refspecs = append(refspecs, commit+":"+fetchedPrefix+commit)
	}
	return m.fetch(ctx, r, "--depth="+strconv.Itoa(depth), refspecs...)
}

// CutHistory makes history end at these commits, and nowhere else.
func (r *Repo) CutHistory(commits ...string) error {
	if len(commits) == 0 {
		return os.RemoveAll(r.path("shallow"))
	}
	return os.WriteFile(r.path("shallow"), []byte(strings.Join(commits, "\n")+"\n"), 0o664)
}

// Cuts returns the commits at which history ends, although they may have parents.
func (r *Repo) Cuts() ([]string, error) {
	data, err := os.ReadFile(r.path("shallow"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.Fields(string(data)), err
}

// HistorySize is how many bytes a commit's history takes here, beyond the commit's own files.
func (r *Repo) HistorySize(ctx context.Context, commit string) (int64, error) {
	out, err := r.output(ctx, "rev-list", "--objects", "--disk-usage", commit, "^"+commit+"^{tree}")
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(out, 10, 64)
}

// FetchTags brings the tags that name commit or an ancestor that is here, and returns them.
// Git's own choice would be every tag on any object that it happens to have.
func (m Remote) FetchTags(ctx context.Context, r *Repo, refs Refs, commit string) (map[string]string, error) {
	tags := refs.Tags()
	if len(tags) == 0 {
		return tags, nil
	}
	out, err := r.output(ctx, "rev-list", commit)
	if err != nil {
		return nil, err
	}
	ancestors := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		ancestors[id] = true
	}
	var annotated []string
	for name, id := range tags {
		if target := cmp.Or(refs.ids[name+peeled], id); !ancestors[target] {
			delete(tags, name)
		} else if target != id {
			annotated = append(annotated, id)
		}
	}
	if len(annotated) == 0 {
		return tags, nil
	}
	// The ref tells the host that it need send no commit.
	if err := r.mark(ctx, commit); err != nil {
		return nil, err
	}
	if err := m.fetch(ctx, r, "--no-write-fetch-head", annotated...); errors.Is(err, ErrNoSuchRef) {
		return nil, errors.New("a tag was deleted or moved during the fetch")
	} else if err != nil {
		return nil, err
	}
	return tags, nil
}

func (r *Repo) mark(ctx context.Context, commit string) error {
	return r.run(ctx, nil, nil, "update-ref", fetchedPrefix+commit, commit)
}

// History is what a repository has beyond one commit.
type History struct {
	// Cuts are the commits whose parents are missing.
	Cuts []string `json:"cuts,omitempty"`
	// Tags maps full names to objects.
	Tags map[string]string `json:"tags,omitempty"`
}

// cutPrefix starts the refs by which a bundle says where its history ends. The format has no field for that.
const cutPrefix = "refs/cuts/"

// BundleHistory writes a commit, the ancestors that are here and some tags as a git bundle.
func (r *Repo) BundleHistory(ctx context.Context, commit string, tags map[string]string, w io.Writer) error {
	cuts, err := r.Cuts()
	if err != nil {
		return err
	}
	refs := map[string]string{workRef: commit}
	maps.Copy(refs, tags)
	for _, cut := range cuts {
		refs[cutPrefix+cut] = commit
	}
	return r.bundle(ctx, refs, "", w)
}

// UnbundleHistory is Unbundle for what BundleHistory wrote.
func (r *Repo) UnbundleHistory(ctx context.Context, file string) (History, error) {
	refs, err := r.unbundle(ctx, file)
	history := History{Tags: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		if cut, ok := strings.CutPrefix(name, cutPrefix); ok && commitID.MatchString(cut) {
			history.Cuts = append(history.Cuts, cut)
		} else if strings.HasPrefix(name, tagPrefix) {
			history.Tags[name] = refs[name]
		}
	}
	return history, err
}
