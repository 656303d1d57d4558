package forge

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// StatusContext is the name of the commit status, by which branch protection requires it.
const StatusContext = "lanekeeper/gate"

const (
	maxDescription = 140 // GitHub's limit
	maxTargetURL   = 255 // GitLab's
)

// State is what a commit status says.
type State string

// The states of a commit status.
const (
	Pending State = "pending"
	Success State = "success"
	Failure State = "failure"
)

// Status is the gate's word on a commit.
type Status struct {
	State State
	// Description is cut to one line of 140 bytes.
	Description string
	// TargetURL is optional. It is left out if it is longer than 255 bytes.
	TargetURL string
}

// Withheld is the error for a success or a pending status that was not set, because it would stand in
// for, or hide, a GitLab project's own pipeline. Its text says why, and fits a description.
type Withheld string

func (w Withheld) Error() string { return string(w) }

var commitID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// SetStatus sets StatusContext on a commit, named by its whole ID: forges would also
// take a branch, which may have moved. It is safe to repeat, and the last call stands,
// except that GitLab keeps the description of a status that is Pending already, and that
// any but a failure may be Withheld there.
func (c *Client) SetStatus(ctx context.Context, commit string, status Status) error {
	if !commitID.MatchString(commit) {
		return &lasting{ErrRefused, fmt.Sprintf("%q is not a whole commit ID", commit)}
	}
	status.Description = text.Line(strings.Map(narrow, status.Description), maxDescription)
	if len(status.TargetURL) > maxTargetURL {
		status.TargetURL = ""
	}
	return c.dialect.setStatus(ctx, commit, status)
}

// narrow replaces the characters of four bytes, which GitHub refuses in a description.
func narrow(r rune) rune {
	if utf8.RuneLen(r) == utf8.UTFMax {
		return utf8.RuneError
	}
	return r
}

// fields are the same on every forge.
func (s Status) fields() fields {
	f := fields{"context": StatusContext, "state": string(s.State), "description": s.Description}
	if s.TargetURL != "" {
		f["target_url"] = s.TargetURL
	}
	return f
}
