package lfs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// What a server can answer that trying again will not change.
var (
	ErrAccess      = errors.New("the LFS server refused access")
	ErrUnavailable = errors.New("LFS is not available")
)

const mediaType = "application/vnd.git-lfs+json"

// Link is an address, with the headers that open it.
type Link struct {
	Href   string            `json:"href"`
	Header map[string]string `json:"header"`
}

// Server is a repository's LFS server.
type Server struct {
	// Link is the API's root. Its Authorization goes to no other scheme, host or port.
	Link
	Transport http.RoundTripper
}

// post exchanges JSON. The answer may be nil.
func (s Server) post(ctx context.Context, to Link, question, answer any) error {
	body, err := json.Marshal(question)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, to.Href, bytes.NewReader(body))
	if err != nil {
		return errLink
	}
	req.Header.Set("Accept", mediaType)
	req.Header.Set("Content-Type", mediaType)
	return s.exchange(req, to, func(body io.Reader) error {
		if answer == nil {
			return nil
		}
		err := json.NewDecoder(io.LimitReader(body, 16<<20)).Decode(answer)
		if _, malformed := errors.AsType[*json.SyntaxError](err); malformed || errors.Is(err, io.EOF) {
			return fmt.Errorf("%w: %s does not answer as an LFS server", ErrUnavailable, req.URL.Host)
		}
		return err
	})
}

// errLink does not repeat the address, which may hold a token.
var errLink = fmt.Errorf("%w: the server gave an address that is malformed, or not https", ErrUnavailable)

func (s Server) exchange(req *http.Request, to Link, read func(io.Reader) error) error {
	root, err := url.Parse(s.Href)
	if err != nil {
		return errLink
	}
	// Every request, redirected or not, gets only the headers that were meant for its origin.
	client := http.Client{Transport: roundTrip(func(hop *http.Request) (*http.Response, error) {
		if hop.URL.Scheme != "https" && hop.URL.Scheme != root.Scheme {
			return nil, errLink
		}
		hop = hop.Clone(hop.Context())
		hop.Header.Del("Referer")
		// An address with a query carries its own authorisation. Object stores refuse a second one.
		if sameOrigin(hop.URL, root) && hop.URL.RawQuery == "" {
			setHeaders(hop, s.Header)
		}
		if sameOrigin(hop.URL, req.URL) {
			setHeaders(hop, to.Header)
		}
		return s.Transport.RoundTrip(hop)
	})}
	// As git-lfs does, and net/http only for 307 and 308: a repository that has moved answers 301.
	client.CheckRedirect = func(next *http.Request, via []*http.Request) (err error) {
		if len(via) > 5 {
			return errors.New("too many redirects")
		}
		if next.Method != req.Method {
			next.Method, next.ContentLength, next.Header = req.Method, req.ContentLength, req.Header
			next.Body, err = req.GetBody()
		}
		return err
	}
	resp, err := client.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("calling %s: %w", req.URL.Host, failed.Err)
	} else if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 == 2 {
		return read(resp.Body)
	}
	var said struct{ Message string }
	_ = json.NewDecoder(io.LimitReader(resp.Body, 1<<16)).Decode(&said) // not every server says why
	return refusal(req.URL.Host, resp.StatusCode, said.Message)
}

func refusal(who string, status int, message string) error {
	story := strings.TrimSpace(fmt.Sprintf("%s answered %d %s", who, status, text.Line(message, 200)))
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("%w: %s", ErrAccess, story)
	case status/100 == 4 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests,
		status == http.StatusNotImplemented, status == http.StatusInsufficientStorage, status == 509: // a bandwidth quota
		return fmt.Errorf("%w: %s", ErrUnavailable, story)
	}
	return errors.New(story)
}

func sameOrigin(a, b *url.URL) bool {
	host := func(u *url.URL) string {
		return strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"https": ":443", "http": ":80"}[u.Scheme])
	}
	return a.Scheme == b.Scheme && host(a) == host(b)
}

func setHeaders(req *http.Request, headers map[string]string) {
	for name, value := range headers {
		req.Header.Set(name, value)
	}
}

type roundTrip func(*http.Request) (*http.Response, error)

func (f roundTrip) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }
