package forge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
)

// Labels and reviewers are added after a pull request is opened, so that a wrong one cannot stop it. Its
// body records how far that has come, by starting with one of these. No caller's text stands before them.
const (
	// unfinished stays until they have been added. A retry adds them only then, so what a person removes stays away.
	unfinished = "<!-- lanekeeper: opening -->\n\n"
	// unmetMark comes before a line that says what could not be added, which a retry must still be able to report.
	unmetMark = "<!-- lanekeeper: unmet -->\n\n"
	unmetLead = "> Some of the contract's settings were not applied: "
	maxUnmet  = 768
)

// opener is the part of a dialect that acts on a new pull request. Both methods are safe to repeat.
type opener interface {
	// addLabels creates no label, and returns those that the pull request then has.
	addLabels(ctx context.Context, number int, names []string) ([]string, error)
	// askReviewer is ErrRefused, too, if the forge passes over the login or the team in silence.
	askReviewer(ctx context.Context, number int, reviewer string) error
}

// opening is the body with which a pull request is opened.
func (spec PullRequestSpec) opening() string {
	if spec.Draft || len(spec.Labels)+len(spec.Reviewers) > 0 {
		return unfinished + spec.Body
	}
	return spec.Body
}

// finish does what is left to do about a pull request's opening, and says what the forge would not do.
func (c *Client) finish(ctx context.Context, p pull, spec PullRequestSpec) (unmet string, err error) {
	body := strings.ReplaceAll(p.body, "\r\n", "\n") // as a browser saves it
	if rest, found := strings.CutPrefix(body, unmetMark+unmetLead); found {
		line, _, _ := strings.Cut(rest, "\n")
		return strings.Trim(line, "`"), nil
	}
	if !strings.HasPrefix(body, strings.TrimSpace(unfinished)) {
		return "", nil
	}
	var all []string
	if spec.Draft && !p.draft {
		all = append(all, "the forge does not take it for a draft")
	}
	if len(spec.Labels) > 0 {
		has, err := c.dialect.addLabels(ctx, p.Number, spec.Labels)
		missing := slices.DeleteFunc(slices.Clone(spec.Labels), func(name string) bool { return slices.ContainsFunc(has, sameName(name)) })
		switch {
		case refusal(err):
			all = append(all, "the labels were not added: "+why(err))
		case err != nil:
			return "", err
		case len(missing) > 0:
			all = append(all, "the repository has no label "+strings.Join(missing, " or "))
		}
	}
	// One at a time, since a forge refuses them all for one that is wrong.
	for _, reviewer := range spec.Reviewers {
		if err := c.dialect.askReviewer(ctx, p.Number, reviewer); refusal(err) {
			all = append(all, fmt.Sprintf("%s was not asked for a review: %s", reviewer, why(err)))
		} else if err != nil {
			return "", err
		}
	}
	return strings.Trim(inert.Span(strings.Join(all, "; "), maxUnmet), "`"), nil
}

func withUnmet(unmet, body string) string {
	if unmet == "" {
		return body
	}
	return unmetMark + unmetLead + inert.Span(unmet, maxUnmet) + "\n\n" + body
}

// refusal tells what asking again would not change from an outage.
func refusal(err error) bool {
	return errors.Is(err, ErrAccess) || errors.Is(err, ErrNotFound) || errors.Is(err, ErrRefused)
}

// why leaves out the request and the general advice, so that several refusals fit in a line.
func why(err error) string {
	if answer := answered(err); answer.status != 0 {
		return strings.TrimSpace(fmt.Sprint(answer.status, " ", answer.message))
	}
	return err.Error()
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// named is a label, or an account on GitHub.
type named struct{ Name, Login string }

func labelNames(labels []named) (names []string) {
	for _, label := range labels {
		names = append(names, label.Name)
	}
	return names
}

// spelled returns those of some labels that exist, in the forge's own letter case.
func spelled(wanted []string, existing []named) (names []string) {
	all := labelNames(existing)
	for _, name := range wanted {
		if slices.Contains(all, name) {
			names = append(names, name)
		} else if i := slices.IndexFunc(all, sameName(name)); i >= 0 {
			names = append(names, all[i])
		}
	}
	return names
}
