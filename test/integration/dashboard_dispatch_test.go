package integration

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// form is what a browser would send of a page as it is, and where to.
func (p lanePage) form() (action string, fields url.Values) {
	document, err := html.Parse(strings.NewReader(p.html))
	expect.NoError(p.t, err)
	fields = url.Values{}
	for node := range document.Descendants() {
		name := attribute(node, "name")
		switch node.Data {
		case "form":
			address, err := p.address.Parse(attribute(node, "action"))
			expect.NoError(p.t, err)
			action = address.String()
		case "input":
			if attribute(node, "type") != "checkbox" || has(node, "checked") {
				fields.Set(name, attribute(node, "value"))
			}
		case "textarea":
			if fields.Set(name, ""); node.FirstChild != nil {
				fields.Set(name, strings.ReplaceAll(node.FirstChild.Data, "\n", "\r\n"))
			}
		case "option":
			if name = attribute(node.Parent, "name"); !fields.Has(name) || has(node, "selected") {
				fields.Set(name, attribute(node, "value"))
			}
		}
	}
	return action, fields
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func has(node *html.Node, name string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
}

type typing map[string]string

// press fills in some fields, and sends the form with one of its buttons.
func (p lanePage) press(button string, typed typing) lanePage {
	p.t.Helper()
	action, fields := p.form()
	for name, value := range typed {
		fields.Set(name, value)
	}
	fields.Set("do", button)
	return visit(p.t, http.MethodPost, action, fields)
}

// keeps wants the form to hold what was typed.
func (p lanePage) keeps(typed typing) lanePage {
	p.t.Helper()
	_, fields := p.form()
	for name, want := range typed {
		if got := fields.Get(name); got != want || !fields.Has(name) {
			p.t.Errorf("field %s has %q, want %q", name, got, want)
		}
	}
	return p
}

func dispatchAt(lanes string) string {
	root, _, _ := strings.Cut(lanes, "lanes/")
	return root + "dispatch"
}

func (w *workspace) wantLanes(n int) []v1alpha1.AgentLane {
	w.t.Helper()
	var list v1alpha1.AgentLaneList
	expect.NoError(w.t, w.admin.List(w.t.Context(), &list, client.InNamespace(w.name)))
	if len(list.Items) != n {
		w.t.Fatalf("the workspace has %d lanes, want %d", len(list.Items), n)
	}
	return list.Items
}

func TestDispatchFormGivesTheVerdictAndKeepsWhatWasTyped(t *testing.T) {
	w := newWorkspace(t)
	form := openPage(t, dispatchAt(w.lanesOf(w.author))).shows(200, "No verdict yet", shopURL)
	all := typing{
		"brief": "Add </textarea><b>dates.\r\n\r\nWith \"care\".", "acceptance": "One, two.\r\nThree.", "scope": "src/{a,b}/**\r\ntest/**", "dependencies": "dayjs, luxon",
		"issue": "https://git.example.com/acme/shop/issues/7", "documents": "docs/a.md", "ref": "main", "mode": "Scratch", "name": "dates", "repository": shopURL,
	}
	for _, tc := range []struct {
		button string
		change typing
		code   int
		want   []string
	}{
		{"check", nil, 200, says("Would be admitted")},
		{"", nil, 200, says("Would be admitted")},
		{"check", typing{"scope": "src/**"}, 200, says("with 1 warning", "frozen-auth")},
		{"check", typing{"dependencies": "moment"}, 422, says("Refused", "Rule <code>shop/forbid[1]", "Use Intl and fetch.")},
		{"start", typing{"scope": "src/legacy/**"}, 422, says("Rule <code>shop/frozen-auth", "Frozen until the migration ends.")},
		{"hold", typing{"agent": "absent"}, 422, says("Refused", "absent")},
		{"start", typing{"name": "Not a name"}, 422, says("Refused", "metadata.name")},
		{"start", typing{"brief": ""}, 422, says("say what the agent should do")},
		{"start", typing{"issue": "https://me:secret@git.example.com/7"}, 422, says("without credentials")},
		{"start", typing{"workspace": "default"}, 404, says("shows only the workspace")},
	} {
		typed := maps.Clone(all)
		maps.Copy(typed, tc.change)
		form.press(tc.button, typed).shows(tc.code, tc.want...).keeps(typed).lacks("<b>")
	}
	visit(t, http.MethodPost, form.address.String()+"/verdict", url.Values{"workspace": {w.name}, "brief": {"Fix."}, "do": {"start"}}).
		shows(200, "Would be admitted").lacks("<html")
	openPage(t, dispatchAt(w.lanesOf(w.viewer))).press("start", all).shows(403, "lanekeeper-lane-author").keeps(all)

	root, err := laneclient.New(w.configFor(w.root.name), w.name)
	expect.NoError(t, err)
	wall := dispatchAt(w.serveLanes(dashboard.NewWall(root, dashboard.Wall{})))
	openPage(t, wall).shows(404).lacks("New lane")
	visit(t, http.MethodPost, wall, url.Values{"workspace": {w.name}, "brief": {"Fix."}, "do": {"start"}}).shows(405)
	w.wantLanes(0)

	form.press("start", all).shows(200, "lane-head")
	want := v1alpha1.LaneSpec{
		Repository: shopURL, Ref: "main", Mode: v1alpha1.ModeScratch, Brief: "Add </textarea><b>dates.\n\nWith \"care\".",
		Acceptance: []string{"One, two.", "Three."}, Scope: []v1alpha1.Glob{"src/{a,b}/**", "test/**"}, Dependencies: []v1alpha1.Package{"dayjs", "luxon"},
		Context: v1alpha1.LaneContext{Issue: &v1alpha1.Issue{URL: all["issue"]}, Documents: []v1alpha1.Document{{Path: "docs/a.md"}}},
	}
	if diff := cmp.Diff(want, w.wantLanes(1)[0].Spec); diff != "" {
		t.Errorf("spec (-want +got):\n%s", diff)
	}
	other := typing{"name": "dates", "brief": "Something else."}
	form.press("start", other).shows(409, "already has a lane dates").keeps(other)
	w.setStatus(&w.wantLanes(1)[0], in(v1alpha1.PhaseFailed))
	form.press("start", all).shows(409, "already has a lane dates")
}

func TestDispatchFormSentTwiceStartsOneLane(t *testing.T) {
	w := newWorkspace(t)
	address, fix := dispatchAt(w.lanesOf(w.author)), typing{"brief": "Fix the redirect."}
	form := openPage(t, address)
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { form.press("start", fix).shows(200, "lane-head", "fix-the-redirect-") })
	}
	clicks.Wait()
	form.press("hold", fix).shows(200, "lane-head")
	w.wantLanes(1)
	form.press("start", typing{"brief": "Fix the redirect. And more."})
	openPage(t, address).press("start", fix)
	w.wantLanes(3)
}

// build gives a held lane a bundle, as the controller would.
func (s *shelf) build(lane *v1alpha1.AgentLane, system, reason string) {
	expect.NoError(s.w.t, s.w.admin.Get(s.w.t.Context(), client.ObjectKeyFromObject(lane), lane))
	payload, err := json.Marshal(agentcontext.Bundle{
		Version: agentcontext.Version, Lane: agentcontext.Lane{Namespace: lane.Namespace, Name: lane.Name, UID: string(lane.UID)}, Prompt: "Told: " + system,
		System: agentcontext.System{Passages: []agentcontext.Passage{{Heading: "Files", Text: system}}},
		Style:  agentcontext.Style{Passages: []agentcontext.Passage{{Text: strings.Repeat("Too long to edit. ", 1000)}}},
	})
	expect.NoError(s.w.t, err)
	status := in(v1alpha1.PhasePending)
	status.Revision, status.ObservedGeneration, status.Artifacts, status.Context.Bundle = "", lane.Generation, shelfAccess, s.signed(payload)
	status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReconciling, Status: "True", Reason: reason, Message: "it is " + reason, LastTransitionTime: metav1.Now()}}
	s.w.setStatus(lane, status)
}

func TestHeldLaneStartsOnlyWithTheBundleThatWasShown(t *testing.T) {
	w := newWorkspace(t)
	s := w.newShelf()
	waiting := openPage(t, dispatchAt(s.lanesOf(w.author))).press("hold", typing{"brief": "Fix."}).shows(200, "not known yet").lacks("Start the lane")
	lane := &w.wantLanes(1)[0]
	want := func(suspend bool, overrides v1alpha1.Overrides) {
		t.Helper()
		spec := w.wantLanes(1)[0].Spec
		if diff := cmp.Diff(overrides, spec.Context.Overrides); diff != "" || spec.Suspend != suspend {
			t.Fatalf("suspend is %v; overrides (-want +got):\n%s", spec.Suspend, diff)
		}
	}
	form := dispatchAt(s.lanesOf(w.author))
	expect.NoError(t, eventually(func() error {
		if !strings.Contains(openPage(t, form).html, lane.Name+`/dispatch"`) {
			return errors.New("the form does not list the lane as on hold")
		}
		return nil
	}))
	s.build(lane, "a\n<b>", "Suspended")
	openPage(t, s.lanesOf(w.author)+lane.Name).shows(200, lane.Name+`/dispatch">Review the context and start`)
	first := waiting.updated().shows(200, "Told: a", "too long to edit in place").keeps(typing{"system": "## Files\r\na\r\n<b>"}).lacks("<b>")
	first.press("save", nil).shows(200, "Told: a")
	want(true, v1alpha1.Overrides{})

	// The contract changes, so the bundle is built again under the same spec.
	s.build(lane, "a\n<b>", "Queued")
	waiting.updated().shows(200, "not known yet", "it is Queued").lacks("Told:")
	first.press("start", nil).shows(409, "no longer the one that you read")
	s.build(lane, "another", "Suspended")
	second := first.press("start", nil).shows(409, "no longer the one that you read", "Told: another")
	tooLong := typing{"system": strings.Repeat("x", 16385), "style.remove": ""}
	second.press("save", tooLong).shows(422, "spec.context.overrides.system").keeps(tooLong)
	want(true, v1alpha1.Overrides{})

	edits := typing{"system": "Only this.", "style.remove": ""}
	second.press("start", edits).shows(200, "not known yet")
	second.press("start", edits).shows(200, "not known yet")
	late := typing{"product": "From a tab that is behind."}
	second.press("save", late).shows(409, "its spec has changed").keeps(late)
	want(true, v1alpha1.Overrides{System: new("Only this."), Style: new("")})

	s.build(lane, "Only this.", "Suspended")
	waiting.updated().shows(200, "Overridden").press("save", typing{"style.restore": ""})
	s.build(lane, "Only this.", "Suspended")
	openPage(t, s.lanesOf(w.viewer)+lane.Name+"/dispatch").press("start", nil).shows(403)
	want(true, v1alpha1.Overrides{System: new("Only this.")})

	last := waiting.updated()
	last.press("start", nil).shows(200, "lane-head")
	last.press("start", nil).shows(200, "lane-head")
	last.press("save", late).shows(409, "no longer held").keeps(late)
	want(false, v1alpha1.Overrides{System: new("Only this.")})
	w.wantEntries(t, lane)
}
