package proxy

import (
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOnlyTheGatewaysDeathIsABreak(t *testing.T) {
	var current atomic.Pointer[pod]
	p := newPod(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/site-dies":
			panic(http.ErrAbortHandler)
		case "/gateway-dies":
			(*current.Load().last.Load()).Close()
		}
		_, _ = io.WriteString(w, "whole")
	}), "egress example.com:443")
	current.Store(p)
	sandbox := p.sandbox()
	sandbox.DisableKeepAlives = true

	for _, request := range []string{"GET https://example.com/", "GET https://example.com/site-dies", "GET https://refused.example.com/"} {
		p.fetch(sandbox, request)
		expect.Alike(t, "breaks after "+request, p.Breaks(), 0)
	}
	p.fetch(sandbox, "GET https://example.com/gateway-dies")
	expect.Alike(t, "a break", p.Breaks() > 0, true)
}
