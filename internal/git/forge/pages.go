package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const maxPages = 200

var nextLink = regexp.MustCompile(`<([^>]*)>[^<]*;\s*rel="?next\b`)

// list gets every page of a listing. Of a Link header it takes only the query: the
// rest may name another host, as it does when a forge is behind a proxy.
func list[T any](ctx context.Context, a *api, path string, query url.Values) ([]T, error) {
	var all []T
	for range maxPages {
		var page []T
		header, err := retry(ctx, a.patience, func() (http.Header, error) { return a.send(ctx, http.MethodGet, path+"?"+query.Encode(), nil, &page) })
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
		link := nextLink.FindStringSubmatch(strings.Join(header.Values("Link"), ","))
		if link == nil {
			return all, nil
		}
		next, err := url.Parse(link[1])
		if err != nil {
			return nil, &lasting{ErrRefused, fmt.Sprintf("GET %s: the link to the next page is no URL", path)}
		}
		query = next.Query()
	}
	return nil, &lasting{ErrRefused, fmt.Sprintf("GET %s: there are more than %d pages", path, maxPages)}
}
