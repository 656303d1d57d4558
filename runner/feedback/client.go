package feedback

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Call is what one tool call is about to do.
type Call struct {
	// Dir is what relative paths start from. It is itself relative to the checkout.
	Dir    string
	Writes []Write
	// Shell holds scripts.
	Shell []string
}

// Write changes one file. Edits apply to Content if it is set, and otherwise to
// the file. With only a Path, it is a write whose outcome is not known.
type Write struct {
	Path    string
	Content *string
	Edits   []Edit
	Delete  bool
}

// Edit replaces the first Old, or every one. With no Old, it appends.
type Edit struct {
	Old, New string
	All      bool
}

// Ask returns why a call is denied and what to do instead, or nothing.
func Ask(ctx context.Context, call Call) (denial string, err error) { return inPod.ask(ctx, call) }

// Done returns why the agent may not stop yet, or nothing. It takes as long as the checks do.
func Done(ctx context.Context) (refusal string, err error) { return inPod.done(ctx) }

// client is the sandbox's side.
type client struct{ address, checkout string }

var inPod = client{address: protocol.WardenAddress, checkout: protocol.WorkspaceDir}

func (c client) ask(ctx context.Context, call Call) (string, error) {
	p := newPlan(c.checkout)
	dir := join(c.checkout, call.Dir)
	for _, w := range call.Writes {
		p.apply(dir, w)
	}
	for _, script := range call.Shell {
		(&shell{plan: p, dir: dir}).script(script)
	}
	q := p.question()
	if len(q.Files)+len(q.Installs) == 0 {
		return "", nil
	}
	a, err := post[answer](ctx, c, askPath, q)
	if err == nil && a.Again {
		markIgnored(ctx, c.checkout, q.Files)
		q.Draft = false
		a, err = post[answer](ctx, c, askPath, q)
	}
	return a.objection(), err
}

func (c client) done(ctx context.Context) (string, error) {
	a, err := post[answer](ctx, c, donePath, question{})
	return a.objection(), err
}

// direct has no proxy, whatever the environment says.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func post[R any](ctx context.Context, c client, route string, q question) (reply R, err error) {
	var body []byte
	if route == askPath { // a server notices that a client has gone only once the body is read
		if body, err = json.Marshal(q); err != nil {
			return reply, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+c.address+route, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	response, err := direct.Do(request)
	if err != nil {
		return reply, fmt.Errorf("asking the warden, which answers only in a lane's agent pod: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		message, _ := io.ReadAll(io.LimitReader(response.Body, 1024))
		return reply, fmt.Errorf("the warden answered %s: %s", response.Status, text.Line(string(message), 1024))
	}
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return reply, fmt.Errorf("reading the warden's answer: %w", err)
	}
	return reply, nil
}
