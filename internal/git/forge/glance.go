package forge

import "context"

// Glance is a cheap sign of whether a pull request has changed. Nothing may rest on it but the choice to read it.
type Glance struct {
	// Mark changes with the pull request's state, head, reviews, comments, finished builds, conflicts, need of a
	// rebase and place in a merge queue. It depends on nothing else, such as when or by which process it was taken.
	Mark string
	// Ended is set if it is no longer open.
	Ended bool
}

// Watch glances at some of one repository's pull requests, again and again. It is not safe for concurrent use.
type Watch struct {
	Glance func(ctx context.Context, numbers []int) (map[int]Glance, error)
}

// Watch starts with nothing known.
func (c *Client) Watch() Watch { return Watch{c.dialect.glancer()} }
