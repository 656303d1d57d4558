package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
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

// answer is a response that has been read.
type answer struct {
	header http.Header
	body   []byte
}

// fields are the body of a request.
type fields map[string]string

// call sends a request that is safe to repeat until it has a lasting answer.
func call[T any](ctx context.Context, a *api, method, path string, body []byte) (T, error) {
	return retry(ctx, a.patience, func() (T, error) { return once[T](ctx, a, method, path, body) })
}

func once[T any](ctx context.Context, a *api, method, path string, body []byte) (value T, err error) {
	answer, err := a.send(ctx, method, path, body)
	if err != nil {
		return value, err
	}
	return decode[T](a, answer)
}

func (f fields) json() []byte {
	body, _ := json.Marshal(f) // strings cannot fail
	return body
}

func decode[T any](a *api, answer answer) (value T, err error) {
	if err := json.Unmarshal(answer.body, &value); err != nil {
		return value, &lasting{ErrRefused, fmt.Sprintf("%s does not answer as %s's API does; check the forge's kind and the API's URL: %v", a.site.api, a.site.kind, err)}
	}
	return value, nil
}

// send makes one request. The path is below the API's root, so no caller can name a host.
func (a *api) send(ctx context.Context, method, path string, body []byte) (answer, error) {
	token, err := a.token(ctx)
	if err != nil {
		return answer{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, a.site.api.String()+path, bytes.NewReader(body))
	if err != nil {
		return answer{}, &lasting{ErrRefused, err.Error()}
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
		return answer{}, err
	}
	defer response.Body.Close()
	what := method + " " + request.URL.EscapedPath()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer+1)); err != nil {
		return answer{}, fmt.Errorf("%s: %w", what, err)
	}
	if len(body) > maxAnswer {
		return answer{}, &lasting{ErrRefused, fmt.Sprintf("%s: the answer is larger than %d MiB", what, maxAnswer>>20)}
	}
	if response.StatusCode/100 == 2 {
		return answer{response.Header, body}, nil
	}
	// Gitea repeats a token that it does not know.
	message := explanation(bytes.ReplaceAll(body, []byte(token), []byte("***")))
	if until, limited := rateLimit(response.StatusCode, response.Header, message, time.Now()); limited {
		return answer{}, &RateLimited{Until: until}
	}
	return answer{}, &answerError{what, response.StatusCode, message}
}
