package git

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Origin returns the address of the remote origin, or of the only remote. It may hold a password.
func (r *Repo) Origin(ctx context.Context) (string, error) {
	out, err := r.output(ctx, "remote")
	if err != nil {
		return "", err
	}
	name := "origin"
	if names := strings.Fields(out); len(names) == 1 {
		name = names[0]
	} else if !slices.Contains(names, name) {
		return "", errors.New("this checkout has no remote called origin")
	}
	return r.output(ctx, "remote", "get-url", "--", name)
}
