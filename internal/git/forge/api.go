package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

const (
	requestTimeout = 30 * time.Second
	maxAnswer      = 32 << 20
)

// api sends requests to one forge.
type api struct {
	site     site
	http     http.Client
	token    tokenFunc
	patience time.Duration
}

func newAPI(config Config, site site, token tokenFunc) *api {
	a := &api{site: site, http: *cmp.Or(config.HTTP, http.DefaultClient), token: token, patience: cmp.Or(config.Patience, DefaultPatience)}
	// A redirect may lead to another repository, and turns a POST into a GET that succeeds.
	a.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return a
}

// fields are the body of a request.
type fields map[string]string

// call sends a request that is safe to repeat until it has a lasting answer.
func call[T any](ctx context.Context, a *api, method, path string, body any) (T, error) {
	return retry(ctx, a.patience, func() (T, error) { return once[T](ctx, a, method, path, body) })
}

func once[T any](ctx context.Context, a *api, method, path string, body any) (value T, err error) {
	_, err = a.send(ctx, method, path, body, &value)
	return value, err
}

// send makes one request, with a question in JSON unless that is nil, and decodes the answer.
// The path is below the API's root, so no caller can name a host.
func (a *api) send(ctx context.Context, method, path string, question, answer any) (http.Header, error) {
	var body []byte
	if question != nil {
		body, _ = json.Marshal(question) // strings cannot fail
	}
	token, err := a.token(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, a.site.api.String()+path, bytes.NewReader(body))
	if err != nil {
		return nil, &lasting{ErrRefused, err.Error()}
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("User-Agent", "lanekeeper")
	request.Header.Set("Accept", "application/json")
	if a.site.kind == GitHub {
		request.Header.Set("Accept", "application/vnd.github+json")
		request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := a.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	what := method + " " + request.URL.EscapedPath()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer+1)); err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	if len(body) > maxAnswer {
		return nil, &lasting{ErrRefused, fmt.Sprintf("%s: the answer is larger than %d MiB", what, maxAnswer>>20)}
	}
	if response.StatusCode/100 == 2 {
		if err := json.Unmarshal(body, answer); err != nil {
			return nil, &lasting{ErrRefused, fmt.Sprintf("%s does not answer as %s's API does; check the forge's kind and the API's URL: %v", a.site.api, a.site.kind, err)}
		}
		return response.Header, nil
	}
	// Gitea repeats a token that it does not know.
	message := explanation(bytes.ReplaceAll(body, []byte(token), []byte("***")))
	if until, limited := rateLimit(response.StatusCode, response.Header, message, time.Now()); limited {
		return nil, &RateLimited{Until: until}
	}
	return nil, &answerError{what, response.StatusCode, message}
}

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
