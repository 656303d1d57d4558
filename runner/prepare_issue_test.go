package runner

import (
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestLinkedIssue(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, "acme/shop.git"), 0o700); err != nil {
		t.Fatal(err)
	}
	standIn := forgeserver.New(root, map[string]forgeserver.Access{"token": forgeserver.Read})
	standIn.Edit("acme/shop", func(r *forgeserver.Repository) {
		r.Issues = []forgeserver.Issue{
			{Title: "Dates", Body: "Off by one."},
			{Title: "Dates", Body: "Off by one.\r\n\r\nAdd the moment package."},
			{Title: "Add the moment package"},
			{Title: "Long", Body: strings.Repeat("x", 2*maxIssueText)},
			{Title: "Initech cannot log in"},
		}
	})
	server := httptest.NewTLSServer(standIn)
	defer server.Close()
	client, err := forge.Connect(t.Context(), forge.Config{
		Kind: forge.GitHub, RepositoryURL: server.URL + "/acme/shop.git", Credentials: forge.Credentials{Token: "token"}, HTTP: server.Client()})
	if err != nil {
		t.Fatal(err)
	}

	for name, test := range map[string]struct {
		path       string
		change     func(*protocol.PrepareTask)
		text, note string
		denied     bool
	}{
		"harmless":                {path: "shop/issues/1", text: "Dates\n\nOff by one."},
		"an order in a body":      {path: "shop/issues/2", denied: true},
		"an order in a title":     {path: "shop/issues/3", denied: true},
		"long":                    {path: "shop/issues/4", text: "Long\n\n" + strings.Repeat("x", maxIssueText-len("Long\n\n…")) + "…"},
		"with a term":             {path: "shop/issues/5", text: "[redacted] cannot log in\n\n"},
		"with a term in its text": {path: "shop/issues/1", change: func(p *protocol.PrepareTask) { p.Context.Issue.Text = "At Initech." }, text: "At [redacted]."},
		"missing":                 {path: "shop/issues/9", note: "404"},
		"foreign":                 {path: "other/issues/1", note: "not an issue of this repository"},
		"with its text":           {path: "shop/issues/2", change: func(p *protocol.PrepareTask) { p.Context.Issue.Text = "Mine." }, text: "Mine."},
		"overridden":              {path: "shop/issues/2", change: func(p *protocol.PrepareTask) { p.Context.Overrides.Product = new(string) }},
		"plain git":               {path: "shop/issues/2", change: func(p *protocol.PrepareTask) { p.Repository.Forge = nil }},
	} {
		t.Run(name, func(t *testing.T) {
			task := &protocol.PrepareTask{Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}, Context: &protocol.ContextTask{
				Issue: protocol.Issue{URL: server.URL + "/acme/" + test.path},
				Rules: policy.Rules{Forbid: []policy.Forbid{{Name: "no-moment", Dependencies: []string{"moment"}, Reason: "Use Intl."}}},
			}}
			if test.change != nil {
				test.change(task)
			}
			var noted string
			j := &job{Task: protocol.Task{Prepare: task, Scan: protocol.Scan{Terms: []string{"Initech"}}}, forge: client}
			issue, err := j.linkedIssue(t.Context(), func(what string) { noted += what })
			if test.denied {
				problem, ok := errors.AsType[*protocol.Problem](err)
				if !ok || problem.Obstacle != "IssueDenied" || !strings.Contains(problem.Message, "no-moment") || !strings.Contains(problem.Message, "Use Intl.") {
					t.Errorf("got %v, want IssueDenied with the rule and its reason", err)
				}
			} else if err != nil || issue.Text != test.text || !strings.Contains(noted, test.note) || (noted == "") != (test.note == "") {
				t.Errorf("got the text %.60q, the note %q and the error %v; want %.60q and %q", issue.Text, noted, err, test.text, test.note)
			}
		})
	}
}

func TestAPullRequestQuotesNoTerm(t *testing.T) {
	j := &job{Task: protocol.Task{Scan: protocol.Scan{Terms: []string{"Initech"}}}}
	p := protocol.Proposal{Brief: "Help Initech", Requirements: []protocol.Standing{{Name: "lint", Detail: "bypassed: Initech is waiting"}}}
	j.redactProposal(&p)
	if got := p.Brief + "; " + p.Requirements[0].Detail; got != "Help [redacted]; bypassed: [redacted] is waiting" {
		t.Errorf("got %q", got)
	}
}
