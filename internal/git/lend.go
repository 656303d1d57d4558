package git

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// agentEmail is that of the commits that untrusted code makes.
const agentEmail = "agent@lanekeeper.invalid"

func (r *Repo) lent() *Repo {
	return Open(Layout{Dir: filepath.Join(r.workTree, ".git"), WorkTree: r.workTree})
}

// Lend gives the working tree a .git of its own, with commit checked out on a
// branch. It borrows this repository's objects; nothing here ever reads it back.
func (r *Repo) Lend(ctx context.Context, base, commit string) error {
	lent := r.lent()
	if _, err := lent.output(ctx, "init", "--quiet", "--template=", "--initial-branch=lane", "--object-format="+objectFormat(base)); err != nil {
		return err
	}
	attributes, err := r.lentAttributes(ctx)
	if err != nil {
		return err
	}
	config := "[user]\n\tname = Agent\n\temail = " + agentEmail + "\n"
	if r.filter != "" {
		// New content goes elsewhere, because the shared objects are read-only, and so is a reviewer's checkout.
		config += "[filter \"lfs\"]\n\tprocess = " + quoteValue(r.filter+` "${TMPDIR:-/tmp}/lanekeeper-lfs" `+quoteWord(string(r.LFS()))) + "\n"
	}
	return errors.Join(
		lent.write("objects/info/alternates", r.objects+"\n"),
		lent.write("refs/heads/base", base+"\n"),
		lent.write("refs/heads/lane", commit+"\n"),
		lent.write("info/attributes", attributes),
		lent.CutHistory(base),
		lent.configure(config),
		copyIndex(r.index, lent.index),
	)
}

// Origin is where a checkout seems to be cloned from.
type Origin struct {
	URL string `json:"url"`
	// Branch is the one that the change is for. It is empty if the repository has no default branch.
	Branch string `json:"branch,omitempty"`
}

// LendHistory makes the .git that Lend made look like a clone of one branch, which ends at base.
func (r *Repo) LendHistory(base string, history History, origin Origin) (err error) {
	lent := r.lent()
	var refs strings.Builder
	for name, id := range history.Tags {
		fmt.Fprintln(&refs, id, name)
	}
	if branch := "refs/remotes/origin/" + origin.Branch; !malformedRef.MatchString(branch) {
		fmt.Fprintln(&refs, base, branch)
		err = lent.write("refs/remotes/origin/HEAD", "ref: "+branch+"\n")
	}
	if origin.URL != "" {
		err = errors.Join(err, lent.configure("[remote \"origin\"]\n\turl = "+quoteValue(origin.URL)+"\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n"))
	}
	return errors.Join(err, lent.CutHistory(history.Cuts...), lent.write("packed-refs", refs.String()))
}
