package forge

import (
	"context"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// commentMarker starts the status comment. Anyone can copy it, so the author counts too.
const commentMarker = "<!-- lanekeeper:status -->"

type comment struct {
	id          int64
	login, body string
}

// KeepComment makes the client's one status comment on a pull request say this. It writes only if that changes it.
func (c *Client) KeepComment(ctx context.Context, number int, body string) error {
	self, err := c.self(ctx)
	if err != nil {
		return err
	}
	body = c.markdown(commentMarker + "\n\n" + body)
	// Adding is not safe to repeat by itself, so every try looks first.
	_, err = retry(ctx, c.api.patience, func() (none struct{}, _ error) {
		all, err := c.dialect.comments(ctx, number)
		if err != nil {
			return none, err
		}
		var ours comment
		if i := slices.IndexFunc(all, func(c comment) bool {
			return strings.EqualFold(c.login, self) && strings.HasPrefix(c.body, commentMarker)
		}); i >= 0 {
			ours = all[i]
		}
		if c.markdown(ours.body) == body {
			return none, nil
		}
		return none, c.dialect.writeComment(ctx, number, ours.id, body)
	})
	return err
}

// SetBody replaces a pull request's description, and nothing else.
func (c *Client) SetBody(ctx context.Context, number int, body string) error {
	return c.dialect.setBody(ctx, number, c.markdown(body))
}

// markdown makes text fit, with no quick action, and without the line ends and last blanks that a forge may drop.
func (c *Client) markdown(body string) string {
	body = strings.TrimRight(text.LF(text.Valid(body)), " \t\n")
	if c.site.kind == GitLab {
		body = inert.Description(body)
	}
	return text.Head(body, MaxBody)
}
