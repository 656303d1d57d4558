package model

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	maxAnswerSize = 16 << 20
	firstPause    = 500 * time.Millisecond
	longestPause  = 10 * time.Second
)

// provider is the far side of the proxy.
type provider struct {
	model     protocol.ResolvedModel
	key       apiKey
	transport http.RoundTripper
	// patience is how long to try again, from the first failure.
	patience time.Duration
}

func newProvider(o Options, patience time.Duration) provider {
	return provider{model: o.Model, key: newKey(o.Key), transport: cmp.Or(o.Transport, http.DefaultTransport), patience: patience}
}

// request is what goes to the provider.
type request struct {
	call
	route route
	// path may end in a query.
	path   string
	header http.Header
}

// answer has either a body, or events of which the first byte has arrived.
type answer struct {
	status int
	header http.Header
	body   []byte
	events io.ReadCloser
}

var (
	// errAbandoned means that the caller left while the provider may have been at work.
	errAbandoned = errors.New("the request was abandoned")
	errOversized = fmt.Errorf("the answer is larger than %d MiB", maxAnswerSize>>20)
)

// ask returns an answer for the agent, a *protocol.Problem, or an error that ends only this request.
func (p provider) ask(ctx context.Context, r request) (answer, error) {
	if !p.key.fitsHeader() {
		return answer{}, refused("%s holds a line break or another character that no API key has. Store the key alone.", p.secret())
	}
	var deadline time.Time
	for pause := firstPause; ctx.Err() == nil; pause = min(2*pause, longestPause) {
		a, err := p.try(ctx, r)
		if err != nil && ctx.Err() != nil {
			return answer{}, errAbandoned
		}
		if errors.Is(err, errOversized) {
			return answer{}, err
		}
		if err == nil {
			if problem := p.obstacle(a, r.route); problem != nil {
				return answer{}, problem
			}
			// A CLI does without a count, so the lack of one is no outage.
			if !a.transient() || r.route == routeCount {
				return a, nil
			}
			err = errors.New(p.describe(a))
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(p.patience)
		}
		left := time.Until(deadline)
		if left <= 0 {
			return answer{}, p.outage(err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(left, max(retryAfter(a.header), pause/2+rand.N(pause/2)))):
		}
	}
	return answer{}, ctx.Err()
}

func (a answer) transient() bool {
	return a.status == http.StatusTooManyRequests || a.status == http.StatusRequestTimeout || a.status >= 500
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if when, err := http.ParseTime(value); err == nil {
		return time.Until(when)
	}
	return 0
}

// try uses the transport without a client, which would follow redirects with the key.
func (p provider) try(ctx context.Context, r request) (answer, error) {
	out, err := http.NewRequestWithContext(ctx, http.MethodPost, p.model.BaseURL+r.path, bytes.NewReader(r.body))
	if err != nil {
		return answer{}, err
	}
	out.Header = p.header(r.header)
	response, err := p.transport.RoundTrip(out)
	if err != nil {
		return answer{}, err
	}
	a, err := receive(response)
	if a.events == nil {
		response.Body.Close()
	}
	return a, err
}

func (p provider) header(agent http.Header) http.Header {
	header := http.Header{"Content-Type": {"application/json"}}
	name, value := "Authorization", "Bearer "+string(p.key)
	if p.model.API == protocol.APIMessages {
		name, value = "X-Api-Key", string(p.key)
		header.Set("Anthropic-Version", "2023-06-01")
	}
	if p.key != "" {
		header.Set(name, value)
	}
	for _, name := range requestHeaders {
		if values := agent.Values(name); len(values) > 0 {
			header[name] = values
		}
	}
	return header
}

func receive(response *http.Response) (answer, error) {
	// The transport decodes the encoding that it asks for. Another would hide the counts and the key.
	if encoding := response.Header.Get("Content-Encoding"); encoding != "" && !strings.EqualFold(encoding, "identity") {
		return answer{}, fmt.Errorf("the answer has the encoding %q, which was not asked for", encoding)
	}
	a := answer{status: response.StatusCode, header: response.Header}
	if kind, _, _ := mime.ParseMediaType(a.header.Get("Content-Type")); kind == "text/event-stream" && a.status == http.StatusOK {
		events := bufio.NewReader(response.Body)
		if _, err := events.Peek(1); err != nil {
			return answer{}, fmt.Errorf("the stream ended before it began: %w", err)
		}
		a.events = struct {
			io.Reader
			io.Closer
		}{events, response.Body}
		return a, nil
	}
	var err error
	if a.body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerSize+1)); len(a.body) > maxAnswerSize {
		return answer{}, errOversized
	}
	return a, err
}
