package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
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
	// cache is nil unless requests are conditional.
	cache *cache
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

// send makes one request, with a question in JSON unless that is nil, and decodes the answer, if there is one.
func (a *api) send(ctx context.Context, method, path string, question, answer any) (http.Header, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := a.request(ctx, method, path, question)
	if err != nil {
		return nil, err
	}
	known := a.cache.condition(request)
	response, err := a.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if known == nil || response.StatusCode != http.StatusNotModified {
		body, err := readAnswer(request, response)
		if err != nil {
			return nil, err
		}
		known = &cached{response.Header, body}
		a.cache.keep(request, known)
	}
	// An empty answer to a GET would pass for an empty list, so it has to say that it is meant.
	if response.StatusCode == http.StatusNoContent || len(known.body) == 0 && method != http.MethodGet {
		return known.header, nil
	}
	if err := json.Unmarshal(known.body, answer); err != nil {
		return nil, &lasting{ErrRefused, fmt.Sprintf("%s does not answer as %s's API does; check the forge's kind and the API's URL: %v", a.site.api, a.site.kind, err)}
	}
	return known.header, nil
}

// request carries the credentials. The path is below the API's root, so no caller can name a host.
func (a *api) request(ctx context.Context, method, path string, question any) (*http.Request, error) {
	var body []byte
	if question != nil {
		body, _ = json.Marshal(question) // plain data cannot fail
	}
	token, err := a.token(ctx)
	if err != nil {
		return nil, err
	}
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
	return request, nil
}

// readAnswer returns the body of a success, and makes an error of anything else.
func readAnswer(request *http.Request, response *http.Response) ([]byte, error) {
	what := request.Method + " " + request.URL.EscapedPath()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	if len(body) > maxAnswer {
		return nil, &lasting{ErrRefused, fmt.Sprintf("%s: the answer is larger than %d MiB", what, maxAnswer>>20)}
	}
	if response.StatusCode/100 == 2 {
		return body, nil
	}
	// Gitea repeats a token that it does not know.
	token := strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	message := explanation(bytes.ReplaceAll(body, []byte(token), []byte("***")))
	if until, limited := rateLimit(response.StatusCode, response.Header, message, time.Now()); limited {
		return nil, &RateLimited{Until: until}
	}
	return nil, &answerError{what, response.StatusCode, message}
}

const maxPages = 200

var nextLink = regexp.MustCompile(`<([^>]*)>[^<]*;\s*rel="?next\b`)

// list gets every page of a listing.
func list[T any](ctx context.Context, a *api, path string, query url.Values) ([]T, error) {
	return listIn(ctx, a, path, query, func(page []T) []T { return page })
}

// listIn is list for pages that wrap their items. Of a Link header it takes only the query: the
// rest may name another host, as it does when a forge is behind a proxy.
func listIn[P, T any](ctx context.Context, a *api, path string, query url.Values, items func(P) []T) ([]T, error) {
	var all []T
	for range maxPages {
		var page P
		header, err := retry(ctx, a.patience, func() (http.Header, error) { return a.send(ctx, http.MethodGet, path+"?"+query.Encode(), nil, &page) })
		if err != nil {
			return nil, err
		}
		all = append(all, items(page)...)
		link := nextLink.FindStringSubmatch(strings.Join(header.Values("Link"), ","))
		if link == nil {
			// An ETag is of the body alone, so a full page stays the same when another comes after it.
			if a.cache == nil || strconv.Itoa(len(items(page))) != query.Get("per_page") {
				return all, nil
			}
			number, _ := strconv.Atoi(query.Get("page"))
			query = maps.Clone(query)
			query.Set("page", strconv.Itoa(max(number, 1)+1))
			continue
		}
		next, err := url.Parse(link[1])
		if err != nil {
			return nil, &lasting{ErrRefused, fmt.Sprintf("GET %s: the link to the next page is no URL", path)}
		}
		query = next.Query()
	}
	return nil, &lasting{ErrRefused, fmt.Sprintf("GET %s: there are more than %d pages", path, maxPages)}
}
