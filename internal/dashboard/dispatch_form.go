package dashboard

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// laneForm is a request for a lane, as it was typed. Judging it is left to admission.
type laneForm struct {
	// Token is new for each empty form.
	Token                                  string
	Workspace, Name, Repository, Ref       string
	Agent, Scenario, Mode                  string
	Brief, Acceptance, Scope, Dependencies string
	Issue, Documents                       string
}

func laneFormOf(values url.Values) laneForm {
	get := func(name string) string { return typed(values.Get(name)) }
	return laneForm{
		Token: get("token"), Workspace: get("workspace"), Name: get("name"), Repository: get("repository"), Ref: get("ref"),
		Agent: get("agent"), Scenario: get("scenario"), Mode: get("mode"),
		Brief: get("brief"), Acceptance: get("acceptance"), Scope: get("scope"), Dependencies: get("dependencies"),
		Issue: get("issue"), Documents: get("documents"),
	}
}

// typed undoes what a browser does to line ends, and trims.
func typed(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }

// entries are the lines that are not blank.
func entries(s string) (list []string) {
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line != "" {
			list = append(list, line)
		}
	}
	return list
}

// lane is the same for the same form, name included, so sending it twice cannot make two.
func (f laneForm) lane() (*v1alpha1.AgentLane, error) {
	lane := &v1alpha1.AgentLane{Spec: v1alpha1.LaneSpec{
		Repository: f.Repository, Ref: f.Ref, Agent: f.Agent, Scenario: v1alpha1.Name(f.Scenario), Mode: v1alpha1.Mode(f.Mode),
		Brief: f.Brief, Acceptance: entries(f.Acceptance), Scope: v1alpha1.ListOf[v1alpha1.Glob](entries(f.Scope)),
		Dependencies: v1alpha1.ListOf[v1alpha1.Package](strings.Fields(strings.ReplaceAll(f.Dependencies, ",", " "))),
	}}
	for _, path := range entries(f.Documents) {
		lane.Spec.Context.Documents = append(lane.Spec.Context.Documents, v1alpha1.Document{Path: path})
	}
	if f.Issue != "" {
		if !laneclient.IsIssueURL(f.Issue) {
			return nil, &problem{Status: http.StatusUnprocessableEntity, Title: "The issue needs its whole URL, without credentials"}
		}
		lane.Spec.Context.Issue = &v1alpha1.Issue{URL: f.Issue}
	}
	if lane.Name = f.Name; f.Name == "" {
		lane.Name = laneclient.NamePrefix(f.Brief) + strings.TrimPrefix(digest.JSON(f), "sha256:")[:8]
	}
	return lane, nil
}

// HasDetails reports whether a field that is folded away has been filled in.
func (f laneForm) HasDetails() bool { return f.Dependencies+f.Issue+f.Documents != "" }

// choice is a select, whose first option may be the default.
type choice struct {
	Name, Label, Default, Value string
	Options                     []string
}

// choices are what the contracts offer the form.
type choices struct{ Workspace, Repository, Agent, Scenario choice }

// choicesOf keeps a value that is not on offer, for admission to refuse by name.
func choicesOf(f laneForm, contracts []v1alpha1.BackpressureContract) choices {
	c := choices{
		Workspace:  choice{Name: "workspace", Label: "Workspace", Value: f.Workspace},
		Repository: choice{Name: "repository", Label: "Repository", Value: f.Repository},
		Agent:      choice{Name: "agent", Label: "Agent", Value: f.Agent, Default: "The contract's default"},
		Scenario:   choice{Name: "scenario", Label: "Scenario", Value: f.Scenario, Default: "None"},
	}
	for _, contract := range contracts {
		if len(contract.Spec.Repositories) > 0 {
			c.Workspace.offer(contract.Namespace)
		}
		if names := view.NamesIn(contract); contract.Namespace == f.Workspace {
			c.Repository.offer(names.Repositories...)
			c.Agent.offer(names.Agents...)
			c.Scenario.offer(names.Scenarios...)
		}
	}
	for _, each := range []*choice{&c.Workspace, &c.Repository, &c.Agent, &c.Scenario} {
		each.offer(each.Value)
	}
	return c
}

func (c *choice) offer(options ...string) {
	for _, option := range options {
		if option != "" && !slices.Contains(c.Options, option) {
			c.Options = append(c.Options, option)
		}
	}
}
