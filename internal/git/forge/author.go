package forge

import (
	"context"
	"fmt"
	"net/http"
)

// PullAuthor gives the login of whoever opened a pull request on GitHub.
func (c *Client) PullAuthor(ctx context.Context, number int64) (string, error) {
	p, err := call[struct{ User struct{ Login string } }](ctx, c.api, http.MethodGet, fmt.Sprintf("%s/pulls/%d", c.site.resource(), number), nil)
	return p.User.Login, err
}
