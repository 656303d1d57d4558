package integration

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/test/browser"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// serveBoard returns the board's address, and a way to stop it before the test ends.
func serveBoard(t *testing.T, server *dashboard.Server) (address string, stop func()) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener) }()
	t.Cleanup(func() { expect.NoError(t, <-done) })
	return server.URL(listener), stop
}

func (w *workspace) board(config *rest.Config, allNamespaces bool) (address string, stop func()) {
	client, err := laneclient.New(config, w.name)
	expect.NoError(w.t, err)
	return serveBoard(w.t, dashboard.New(client, allNamespaces))
}

// apiFront stands between a dashboard and the API server, to count its writes and to cut it off.
type apiFront struct {
	*httptest.Server
	down    atomic.Bool
	patches atomic.Int32
}

func newAPIFront(t *testing.T, config *rest.Config) *apiFront {
	host, err := url.Parse(config.Host)
	expect.NoError(t, err)
	api := httputil.NewSingleHostReverseProxy(host)
	api.Transport, err = rest.TransportFor(config)
	expect.NoError(t, err)
	f := &apiFront{}
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f.down.Load() {
			panic(http.ErrAbortHandler)
		}
		if r.Method == http.MethodPatch {
			f.patches.Add(1)
		}
		api.ServeHTTP(w, r)
	}))
	t.Cleanup(f.Close)
	return f
}

func (w *workspace) namedLane(name, brief string, creator *user, status v1alpha1.LaneStatus) *v1alpha1.AgentLane {
	w.t.Helper()
	lane := newLane(w.name)
	lane.Name, lane.Spec.Brief = name, brief
	expect.NoError(w.t, creator.Create(w.t.Context(), lane))
	w.setStatus(lane, status)
	return lane
}

func TestBoardInABrowser(t *testing.T) {
	w := newWorkspace(t)
	front := newAPIFront(t, w.configFor(w.insider.name, "security-team"))
	address, stop := w.board(&rest.Config{Host: front.URL}, false)
	b := browser.Start(t).Open(address).Await("#board-empty", "No lanes yet").Await("#connection", "Live").Screenshot("board-empty")
	focused := func(name string) { t.Helper(); b.Until(fmt.Sprintf("document.activeElement.textContent === %q", name)) }

	const markup = `<img src=x onerror=alert(1)>`
	moving := w.namedLane("moving", markup, w.author, in(v1alpha1.PhaseActing))
	w.namedLane("mine", "I asked for this.", w.insider, awaiting("security"))
	w.namedLane("other-role", "Not for me.", w.author, awaiting("maintainer"))
	for i := range 20 {
		w.namedLane(fmt.Sprintf("theirs-%02d", i), "Please review.", w.author, awaiting("security"))
	}
	b.Await("#column-Acting", markup).Await("#column-Reviewing h2", "22")

	t.Log("a change keeps the focus and the scroll position")
	const list = `document.querySelector("#column-Reviewing ul")`
	b.Press("j")
	focused("moving")
	browser.Eval[int](b, list+".scrollTop = 300")
	w.setStatus(moving, in(v1alpha1.PhaseVerifying))
	b.Await("#column-Verifying", "moving").Await("#column-Acting", "No lanes").Until(list + ".scrollTop === 300")
	focused("moving")
	b.Press(kb.ArrowRight).Until(`document.activeElement.closest("#column-Reviewing")`).Press("h")
	focused("moving")

	t.Log("filters go into the address, and come from it")
	b.Press("/theirs-1").Await("#board-count", "10 of 23").Until(`location.search === "?q=theirs-1" && document.activeElement.id === "search"`)
	b.Click(".board-phase.is-blocked").Await("#board-empty", "No lane matches").Until(`location.search === "?q=theirs-1&phase=Blocked"`)
	b.Open(address+"?phase=Verifying").Await("#board-count", "1 of 23").AwaitGone("#column-Reviewing")
	if asked := front.patches.Load(); asked > 0 {
		t.Errorf("the board asked admission %d times before anyone looked for their reviews", asked)
	}

	t.Log("admission says what is mine to review")
	b.Click(`nav a[href$="review"]`).Until(`document.getElementById("board-count").textContent === "20 lanes"`).Screenshot("board-review")
	if cards := b.Text("#board-columns"); strings.Contains(cards, "mine") || strings.Contains(cards, "other-role") || !strings.Contains(cards, "You, as security") {
		t.Errorf("want only the lanes that others requested of my role:\n%s", cards)
	}
	if asked := front.patches.Load(); asked >= 20 {
		t.Errorf("admission was asked %d times about three kinds of lane", asked)
	}

	t.Log("the page says when it is out of date")
	front.down.Store(true)
	front.CloseClientConnections()
	b.Await("#board-outdated", "The cluster does not answer").Await("#connection", "Not live").Await(".board-card", "theirs-00").Screenshot("board-outage")
	front.down.Store(false)
	b.AwaitGone("#board-outdated").Await("#connection", "Live")
	b.Tolerate("net::ERR_")
	stop()
	b.Await("#stale", "connection to the dashboard is lost").Await("#connection", "Not live").Screenshot("board-lost")
}

// awaitBoard waits until a page has these parts, and returns it.
func awaitBoard(t *testing.T, address string, parts ...string) (page string) {
	t.Helper()
	expect.NoError(t, eventually(func() error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		expect.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		expect.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		page = string(body)
		for _, part := range parts {
			if !strings.Contains(page, part) {
				return fmt.Errorf("want %q in:\n%s", part, page)
			}
		}
		return err
	}))
	return page
}

func TestBoardSaysWhyItHasNoLanes(t *testing.T) {
	w := newWorkspace(t)
	w.namedLane("shown", "A brief.", w.author, in(v1alpha1.PhaseActing))
	// An API server without the CRDs answers as this one does below a path that it does not serve.
	bare := w.configFor(w.root.name, "system:masters")
	bare.Host = strings.TrimSuffix(bare.Host, "/") + "/absent"
	down := newAPIFront(t, w.configFor(w.viewer.name))
	down.down.Store(true)
	for _, c := range []struct {
		config *rest.Config
		all    bool
		want   string
	}{
		{w.configFor(w.viewer.name), false, "A brief."},
		{w.configFor(w.viewer.name), true, "without -A"},
		{w.configFor("stranger"), false, "lanekeeper-viewer"},
		{bare, false, "Lanekeeper is not installed"},
		{&rest.Config{Host: down.URL}, false, "The cluster does not answer"},
	} {
		address, _ := w.board(c.config, c.all)
		if page := awaitBoard(t, address, c.want); strings.Contains(page, "No lanes yet") {
			t.Errorf("with %q, the board also claims that there are no lanes", c.want)
		}
	}
}

// The other site is given the whole address, as if the secret had leaked.
func TestAnotherSiteCannotUseTheDashboard(t *testing.T) {
	w := newWorkspace(t)
	lane := w.namedLane("target", "A brief.", w.author, in(v1alpha1.PhaseActing))
	address, _ := w.board(w.configFor(w.author.name), false)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><p>another site") }))
	t.Cleanup(other.Close)

	b := browser.Start(t).Tolerate("status of 403", "CORS policy", "net::ERR_")
	b.Open(address+"lanes/"+w.name+"/target").Await("h1", "target")
	// This is the dashboard's own form to cancel the lane, filled in, with its whole address.
	form := browser.Eval[string](b, `{
		const form = document.querySelector("form:has([name=kind][value=cancel])");
		form.querySelector("textarea").textContent = "No longer needed.";
		form.setAttribute("action", form.action);
		form.outerHTML }`)
	submit := fmt.Sprintf(`document.body.innerHTML = %q; document.forms[0].submit(); true`, form)
	read := fmt.Sprintf(`fetch(%q).then(r => r.text()).catch(() => "unreadable")`, address)

	for _, site := range []string{other.URL, strings.Replace(other.URL, "127.0.0.1", "localhost", 1)} {
		if got := browser.Eval[string](b.Open(site), read); got != "unreadable" {
			t.Errorf("%s read: %s", site, got)
		}
		loads := fmt.Sprintf(`new Promise(done => Object.assign(new Image(), {onload: () => done(true), onerror: () => done(false), src: %q}))`, address+"static/logo.svg")
		if browser.Eval[bool](b, loads) {
			t.Errorf("%s loaded an image of the dashboard", site)
		}
		browser.Eval[bool](b, submit)
		b.Await("body", "does not answer other sites")
	}
	if entries := w.ledgerOf(lane).Entries; len(entries) > 0 {
		t.Fatalf("another site decided: %+v", entries)
	}

	if got := browser.Eval[string](b.Open(address), read); !strings.Contains(got, "A brief.") {
		t.Errorf("the dashboard's own page read: %s", got)
	}
	browser.Eval[bool](b, submit)
	b.Until(`location.pathname.includes("/lanes/")`)
	if entries := w.ledgerOf(lane).Entries; len(entries) != 1 {
		t.Errorf("want the same form to work from the dashboard's own page, got %+v", entries)
	}
}
