// Package laneview lays out one lane for the dashboard. It shows what the gate
// decided, works none of it out again, and does no I/O.
package laneview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// Fact is one line of what a lane is.
type Fact struct {
	Name, Value string
	// Code is set for what people copy, and Hash if its start is enough to read.
	Code, Hash bool
	// Link is set if Value is the address of a web page.
	Link bool
}

// Facts leaves out what a lane does not have.
func Facts(lane *v1alpha1.AgentLane) []Fact {
	spec, status := lane.Spec, lane.Status
	record, _ := decisions.Of(lane) // the timeline says why there is none
	var commitStatus string
	if s := status.CommitStatus; s != nil {
		commitStatus = s.State + ": " + s.Description
	}
	return slices.DeleteFunc([]Fact{
		{Name: "Requested by", Value: strings.Join(record.Requesters, ", ")},
		link("Issue", view.Issue(spec).URL),
		{Name: "Repository", Value: cmp.Or(status.Repository, spec.Repository)},
		{Name: "Mode", Value: string(spec.EffectiveMode())},
		{Name: "Agent", Value: spec.Agent},
		{Name: "Scenario", Value: string(spec.Scenario)},
		{Name: "Depends on", Value: strings.Join(spec.DependsOn, ", ")},
		{Name: "Scope", Value: strings.Join(v1alpha1.Strings(spec.Scope), "\n"), Code: true},
		{Name: "Head", Value: spec.Head, Code: true},
		{Name: "Base", Value: status.BaseCommit, Code: true, Hash: true},
		{Name: "Revision", Value: status.Revision, Code: true, Hash: true},
		{Name: "Branch", Value: status.Branch, Code: true},
		{Name: "Commit", Value: status.Commit, Code: true, Hash: true},
		link("Pull request", view.PullRequestURL(status)),
		{Name: "Its state", Value: view.PullRequestState(status)},
		{Name: "Merged by", Value: cmp.Or(status.PullRequest, &v1alpha1.PullRequest{}).MergedBy},
		{Name: "Commit status", Value: commitStatus},
	}, func(f Fact) bool { return f.Value == "" })
}

func link(name, address string) Fact {
	return Fact{Name: name, Value: address, Link: strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")}
}
