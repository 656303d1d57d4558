package model

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

var prices = protocol.MicroPrices{Input: 3_000_000, Output: 15_000_000, CacheRead: 300_000, CacheWrite: 3_750_000}

func TestCounting(t *testing.T) {
	step := modelserver.Step{
		Text: "Looking.", Call: &modelserver.Call{Name: "read", Input: []byte(`{"path":"a"}`)}, Repeat: true,
		Usage: modelserver.Usage{Input: 100, CacheRead: 1001, CacheWrite: 200, Output: 50},
	}
	for _, api := range apis {
		for _, body := range []string{plain, flowing, `{"model":"m","stream":true,"stream_options":{"include_usage":false}}`} {
			t.Run(api+body, func(t *testing.T) {
				r := newRig(t, api, func(o *Options) { o.Model.Prices = prices }, step)
				r.post(body)
				r.post(body)
				// 2 × (300 + 300.3 + 750 + 750), rounded up once.
				r.wantUsage(t, protocol.ModelUsage{Requests: 2, InputTokens: 2602, CachedTokens: 2002, OutputTokens: 100, CostMicros: 4201})
			})
		}
	}
}

func TestSideRoutes(t *testing.T) {
	r := newRig(t, protocol.APIResponses, nil)
	for _, path := range []string{"/responses/input_tokens", "/responses/compact"} {
		if got := r.send(http.MethodPost, path, plain, nil); got.status != http.StatusOK {
			t.Errorf("%s: %v", path, got)
		}
	}
	r.wantUsage(t, protocol.ModelUsage{Requests: 1, InputTokens: 100, OutputTokens: 10})
}

func TestACutStreamIsCharged(t *testing.T) {
	for api, want := range map[string]protocol.ModelUsage{
		protocol.APIMessages:  {Requests: 1, InputTokens: 100, OutputTokens: 1 + 100},
		protocol.APIResponses: {Requests: 1, InputTokens: 9, OutputTokens: 100},
		protocol.APIChat:      {Requests: 1, InputTokens: 23, OutputTokens: 100},
	} {
		r := newRig(t, api, nil, modelserver.Step{Text: strings.Repeat("abc", 100), Cut: true})
		if got := r.post(flowing); !got.broken || !strings.Contains(got.body, "abc") {
			t.Errorf("%s: got %v, want a part of the answer and a broken connection", api, got)
		}
		r.wantUsage(t, want)
	}
}

func TestHangingUpIsCharged(t *testing.T) {
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	r := newRig(t, protocol.APIResponses, nil,
		modelserver.Step{Usage: modelserver.Usage{Input: 5000, Output: 10}}, modelserver.Step{Delay: time.Hour})
	r.post(plain)
	var agent sync.WaitGroup
	agent.Go(func() {
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, r.door.URL+"/responses",
			strings.NewReader(`{"model":"m","previous_response_id":"resp_1"}`))
		if response, err := r.door.Client().Do(request); err == nil {
			response.Body.Close()
		}
	})
	for len(r.received()) < 2 {
		time.Sleep(time.Millisecond)
	}
	hangUp()
	agent.Wait()
	r.door.Close()
	r.wantUsage(t, protocol.ModelUsage{Requests: 2, InputTokens: 5000 + 5010 + 15, OutputTokens: 10})
}

func TestAllowances(t *testing.T) {
	// A request takes 110 tokens, which cost 450.
	for _, c := range []struct {
		allowance protocol.Allowance
		answers   int
		names     string
	}{
		{protocol.Allowance{Requests: 2}, 2, "requests"},
		{protocol.Allowance{Tokens: 220}, 2, "tokens"},
		{protocol.Allowance{Tokens: 221}, 3, "tokens"},
		{protocol.Allowance{CostMicros: 450}, 1, "cost"},
		{protocol.Allowance{CostMicros: 451}, 2, "cost"},
	} {
		r := newRig(t, protocol.APIChat, func(o *Options) { o.Model.Allowance, o.Model.Prices = c.allowance, prices },
			modelserver.Step{Text: "Hi.", Repeat: true})
		for range c.answers {
			got := r.post(flowing)
			if _, stop := r.seen(); !strings.HasSuffix(got.body, "[DONE]\n\n") || stop != nil {
				t.Fatalf("%+v: got %v, and the stop %v", c, got, stop)
			}
		}
		got := r.post(flowing)
		_, stop := r.seen()
		if !errors.Is(stop, ErrBudget) || !strings.Contains(stop.Error(), c.names) || !strings.HasPrefix(got.body, `{"error":{`) {
			t.Errorf("%+v: got %v, and the stop %v", c, got, stop)
		}
		if n := len(r.received()); n != c.answers {
			t.Errorf("%+v: the provider got %d requests", c, n)
		}
	}
}

func TestParallelRequestsKeepToTheAllowance(t *testing.T) {
	r := newRig(t, protocol.APIMessages, func(o *Options) { o.Model.Allowance.Requests = 3 },
		modelserver.Step{Text: "Hi.", Delay: 50 * time.Millisecond, Repeat: true})
	var agents sync.WaitGroup
	for range 40 {
		agents.Go(func() {
			if r.post(flowing).status != http.StatusOK {
				r.wantUsage(t, protocol.ModelUsage{Requests: 3, InputTokens: 300, OutputTokens: 30})
			}
		})
	}
	agents.Wait()
	if n := len(r.received()); n != 3 {
		t.Errorf("the provider got %d requests", n)
	}
}

func TestCostDoesNotOverflow(t *testing.T) {
	if got := (tokens{output: 1 << 40}).cost(protocol.MicroPrices{Output: math.MaxInt64}); got != maxCost {
		t.Errorf("got %d", got)
	}
}
