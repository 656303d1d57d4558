package forge

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Issue is what an issue's author wrote, without the comments.
type Issue struct{ Title, Body string }

var issuePath = regexp.MustCompile(`^(.+?)/(?:issues|-/issues|-/work_items)/([1-9][0-9]{0,17})/?$`)

// Issue reads the issue whose page is at address. Only its number is taken from
// there, and only if it is this repository's: any other address, and an issue that was
// moved away, is ErrForeignIssue. A confidential issue on GitLab is ErrAccess.
func (c *Client) Issue(ctx context.Context, address string) (Issue, error) {
	number, ok := c.site.issueNumber(address)
	if !ok {
		return Issue{}, fmt.Errorf("%w, whose issues are at %s/issues/NUMBER", ErrForeignIssue, c.site.pages[0])
	}
	issue, err := c.dialect.issue(ctx, number)
	if answer := answered(err); answer.moved() {
		return Issue{}, fmt.Errorf("%w: it or the repository has moved", ErrForeignIssue)
	}
	return issue, err
}

// OwnIssue returns the number of the issue whose page is at address, or "" unless that is one of the repository's.
func OwnIssue(kind Kind, repositoryURL, apiURL, address string) string {
	site, _ := locate(kind, repositoryURL, apiURL) // a site that cannot be found has no pages
	number, _ := site.issueNumber(address)
	return number
}

func (s site) issueNumber(address string) (string, bool) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "https" && u.Scheme != "http" {
		return "", false
	}
	match := issuePath.FindStringSubmatch(u.Path)
	if match == nil || !slices.ContainsFunc(s.pages, func(page string) bool { return strings.EqualFold(page, host(u)+match[1]) }) {
		return "", false
	}
	return match[2], true
}
