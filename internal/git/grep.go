package git

import (
	"context"
	"errors"
	"os/exec"
	"strings"
)

// Mentions visits each text file of a tree that holds one of some words, with that word. pathspecs narrow the search.
func (r *Repo) Mentions(ctx context.Context, tree string, words, pathspecs []string, visit func(path, word string)) error {
	var path string
	// Each match is TREE:PATH, a NUL, the word and a newline. So a field has one match's word, and the next one's path.
	matches := &splitter{visit: func(field string) {
		if word, next, ok := strings.Cut(field, "\n"); ok && path != "" {
			visit(path, word)
			field = next
		}
		path = strings.TrimPrefix(field, tree+":")
	}}
	args := append([]string{"grep", "-I", "-z", "--only-matching", "--fixed-strings", "--no-textconv", "-f", "-", tree, "--"}, pathspecs...)
	err := r.run(ctx, strings.NewReader(strings.Join(words, "\n")+"\n"), matches, args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil // nothing matched
	}
	_, _ = matches.Write([]byte{0}) // it takes everything
	return err
}
