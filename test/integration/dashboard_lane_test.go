package integration

import (
	"context"
	"html"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// lanePage is a page of the dashboard, as a browser has it.
type lanePage struct {
	t       *testing.T
	address *url.URL
	code    int
	html    string
}

// lanesOf serves a user's dashboard, and gives the address that a lane's name is added to.
func (w *workspace) lanesOf(u *user) string {
	var groups []string
	if u == w.security || u == w.insider {
		groups = []string{"security-team"}
	}
	client, err := laneclient.New(w.configFor(u.name, groups...), w.name)
	expect.NoError(w.t, err)
	return w.serveLanes(dashboard.New(client, false))
}

func (w *workspace) serveLanes(server *dashboard.Server) string {
	listener, err := new(net.ListenConfig).Listen(w.t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(w.t, err)
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener) }()
	w.t.Cleanup(func() { stop(); expect.NoError(w.t, <-done) })
	return server.URL(listener) + "lanes/" + w.name + "/"
}

func visit(t *testing.T, method, address string, form url.Values) lanePage {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
	expect.NoError(t, err)
	request.Header.Set("Origin", "http://"+request.Host)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	expect.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	expect.NoError(t, err)
	return lanePage{t, response.Request.URL, response.StatusCode, string(body)}
}

func openPage(t *testing.T, address string) lanePage { return visit(t, http.MethodGet, address, nil) }

// updated is what a live update fetches.
func (p lanePage) updated() lanePage { return openPage(p.t, p.address.String()) }

var formAction = regexp.MustCompile(`method="post" action="([^"]+)"`)

// send goes where the page's forms do, whether or not it offers this one.
func (p lanePage) send(kind decisions.Kind, role, note string) lanePage {
	p.t.Helper()
	action, err := p.address.Parse(html.UnescapeString(formAction.FindStringSubmatch(p.html)[1]))
	expect.NoError(p.t, err)
	return visit(p.t, http.MethodPost, action.String(), url.Values{"kind": {string(kind)}, "role": {role}, "note": {note}})
}

func (p lanePage) shows(code int, parts ...string) lanePage {
	p.t.Helper()
	for _, part := range append(parts, "") {
		if p.code != code || !strings.Contains(html.UnescapeString(p.html), part) {
			p.t.Fatalf("got %d, want %d and %q in:\n%s", p.code, code, part, p.html)
		}
	}
	return p
}

func (p lanePage) lacks(parts ...string) lanePage {
	p.t.Helper()
	for _, part := range parts {
		if at := strings.Index(p.html, part); at >= 0 {
			p.t.Errorf("%s has %q, in %q", p.address.Path, part, p.html[max(0, at-80):min(len(p.html), at+80)])
		}
	}
	return p
}

func blocked() v1alpha1.LaneStatus {
	status := in(v1alpha1.PhaseBlocked)
	status.Retry = v1alpha1.RetryRenews
	status.ObservedGeneration = 1
	return status
}

func TestLanePageDecidesOnlyAboutWhatWasSeen(t *testing.T) {
	w := newWorkspace(t)
	security, author := w.lanesOf(w.security), w.lanesOf(w.author)
	for _, tc := range []struct {
		lanes  string
		status v1alpha1.LaneStatus
		typed  string
		want   decisions.Entry
	}{
		{security, awaiting("security"), "", decisions.Entry{Kind: decisions.SignOff, Subject: "security", Author: "security"}},
		{security, awaiting("security"), "Not so.\r\nBut so.", decisions.Entry{Kind: decisions.Reject, Subject: "security", Author: "security", Note: "Not so.\nBut so."}},
		{author, blocked(), " ", decisions.Entry{Kind: decisions.Retry, Author: "author", Note: "Try again."}},
		{author, blocked(), "Done by hand.", decisions.Entry{Kind: decisions.Cancel, Author: "author", Note: "Done by hand."}},
	} {
		kind, role := tc.want.Kind, tc.want.Subject
		lane := w.lane(w.author, tc.status)
		page := openPage(t, tc.lanes+lane.Name).shows(200, `id="open-`+string(kind)).lacks("moved-on", "edit-context")

		tc.status.Revision = otherRevision
		w.setStatus(lane, tc.status)
		page.send(kind, role, "My words.").shows(409, "Nothing was recorded", "you opened revision 01234567, and it is now at fedcba98", "My words.")
		page.updated().shows(200, "The lane has moved on").lacks(`id="open-`).send(kind, role, "My words.").shows(409)
		w.wantEntries(t, lane)

		openPage(t, tc.lanes+lane.Name).send(kind, role, tc.typed).shows(200, "Recorded:</strong> "+tc.want.Author)
		tc.want.Revision = otherRevision
		w.wantEntries(t, lane, tc.want)
	}

	lane := w.lane(w.author, awaiting("security"))
	page := openPage(t, security+lane.Name)
	expect.NoError(t, w.annotate(w.insider, lane, reject, revision+" Not like this."))
	page.send(decisions.SignOff, "security", "").shows(409, "does not wait for that decision")
	expect.NoError(t, w.patch(w.owner, lane, "spec: {brief: Another thing.}"))
	page.send(decisions.SignOff, "security", "").shows(409, "its spec has changed")
	if n := w.ledgerOf(lane).Count(decisions.SignOff); n != 0 {
		t.Errorf("%d sign-offs were recorded", n)
	}
}

func TestLanePageSaysWhatStandsInTheWay(t *testing.T) {
	w := newWorkspace(t)
	status := awaiting("security")
	status.Artifacts = v1alpha1.ArtifactAccess{Namespace: "default"}
	status.Context.Bundle = &v1alpha1.Artifact{Name: "1/bundle", Digest: "sha256:" + strings.Repeat("a", 64)}
	status.History = []v1alpha1.Run{{Sequence: 2, Step: v1alpha1.StepAgent, Pod: "p", StartTime: metav1.Now(), Outcome: v1alpha1.OutcomeCompleted, Log: status.Context.Bundle}}
	lane := w.lane(w.insider, status)
	security, viewer := w.lanesOf(w.security), w.lanesOf(w.viewer)

	openPage(t, w.lanesOf(w.insider)+lane.Name).shows(200, "You cannot sign off as security: insider requested this lane").
		send(decisions.SignOff, "security", "").shows(403, "Admission refused this", "insider requested this lane")
	openPage(t, w.lanesOf(w.reviewer)+lane.Name).send(decisions.Cancel, "", "").shows(403, "lacks the verb update")
	openPage(t, viewer+lane.Name).shows(200, "not decide about it").send(decisions.SignOff, "security", "").shows(403, "You do not have access")
	page := openPage(t, security+lane.Name).lacks("You cannot sign off")
	page.send(decisions.Reject, "security", "").shows(403, "a note must follow")
	page.send(decisions.Bypass, "lint", "Because.").shows(400)
	visit(t, http.MethodPost, security+lane.Name, url.Values{"kind": {"signoff"}, "role": {"security"}}).shows(400, "which revision you saw")

	client, err := laneclient.New(w.configFor(w.root.name), w.name)
	expect.NoError(t, err)
	wall := w.serveLanes(dashboard.NewWall(client, dashboard.Wall{})) + lane.Name + "?" + page.address.RawQuery
	openPage(t, wall).shows(404).lacks("<form")
	visit(t, http.MethodPost, wall, url.Values{"kind": {"cancel"}}).shows(405)
	w.wantEntries(t, lane)

	// No gateway is there, and only root may ask for one.
	openPage(t, viewer+lane.Name+"/context").shows(200, "The context bundle cannot be read", "lane-tabs").lacks("Signature verified")
	openPage(t, viewer+lane.Name+"/logs/2/text").shows(502, "The log cannot be read", "Ask for the verb get on services/proxy")
	openPage(t, w.lanesOf(w.root)+lane.Name+"/logs/2/text").shows(502, "The log cannot be read")
	openPage(t, viewer+lane.Name+"/logs/3").shows(404, "no log of that run")
	openPage(t, viewer+lane.Name+"/evidence/absent").shows(404, "no Evidence of that name")
	openPage(t, w.lanesOf(w.newUser("stranger", ""))+lane.Name).shows(403, "You do not have access")
	openPage(t, viewer+"No_Name").shows(400)

	gone := w.lane(w.author, awaiting("security"))
	page = openPage(t, security+gone.Name)
	expect.NoError(t, w.admin.Delete(t.Context(), gone))
	_ = w.patch(w.controller, gone, "metadata: {finalizers: null}") // it is gone already if it had none
	page.updated().shows(404, "There is no lane")
	page.send(decisions.SignOff, "security", "").shows(404, "There is no lane")
}

func TestLanePageShowsWordsAsText(t *testing.T) {
	const words = "<img src=x>\u202e\x1b[2J"
	w := newWorkspace(t)
	lane := newLane(w.name)
	lane.Spec.Brief, lane.Spec.Acceptance = words, []string{words}
	lane.Spec.Context.Issue = &v1alpha1.Issue{Text: words}
	expect.NoError(t, w.author.Create(t.Context(), lane))
	evidence := &v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "proof"}, Spec: v1alpha1.EvidenceSpec{
		Lane: v1alpha1.LaneReference{Name: lane.Name, UID: lane.UID}, Revision: revision, Check: "test", Type: v1alpha1.EvidenceCheck,
		Result: v1alpha1.ResultFailed, Sequence: 3, Summary: words, Producer: v1alpha1.Producer{User: words, Image: words, Pod: words},
		Choices: []v1alpha1.Choice{{Check: words, Why: words}}, Reviews: []v1alpha1.Review{{Role: words, Why: words}},
	}}
	expect.NoError(t, w.controller.Create(t.Context(), evidence))
	status, tally := blocked(), v1alpha1.Tally{Total: 1, Items: []v1alpha1.Tallied{{Name: words, Count: 1}}}
	status.WaitingFor, status.Denials, status.EgressRefusals, status.Branch = words, tally, tally, words
	status.PullRequest = &v1alpha1.PullRequest{Number: 1, URL: "javascript:alert(1)"}
	status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionStalled, Status: "True", Reason: "AgentAsked", Message: words, LastTransitionTime: metav1.Now()}}
	status.Requirements = []v1alpha1.Requirement{{Name: "test", Type: v1alpha1.EvidenceCheck, State: v1alpha1.StateFailed, Why: words, Evidence: "proof"}}
	status.Plan = &v1alpha1.Plan{Summary: words, Scenario: "bugfix", Risk: v1alpha1.RiskLow, Acceptance: []string{words}, Evidence: []string{words}}
	status.History = []v1alpha1.Run{{Sequence: 2, Step: v1alpha1.StepAgent, Pod: "p", PodUID: "u", StartTime: metav1.Now(), Outcome: v1alpha1.OutcomeFailed, Message: words}}
	status.Diagnosis = words
	status.Question = words
	w.setStatus(lane, status)

	address := w.lanesOf(w.author) + lane.Name
	overview := openPage(t, address).shows(200, "The agent asks", "The agent's diagnosis", "The agent's plan", "failure-test", "Tool calls, by rule")
	for _, page := range []lanePage{
		overview, openPage(t, address+"/logs"), openPage(t, address+"/evidence/proof"),
		overview.send(decisions.SignOff, "security", words), overview.send(decisions.Retry, "", words),
	} {
		page.shows(page.code, "<img src=x>��[2J").lacks("<img src=x", "\u202e", "\x1b", `href="javascript`)
	}
}
