// Package laneview lays out one lane for the dashboard. It shows what the gate
// decided, works none of it out again, and does no I/O.
package laneview

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// Tone is how something should strike the reader. Words always go with it.
type Tone string

// The tones, named as the stylesheet names them.
const (
	Neutral Tone = "neutral"
	Busy    Tone = "info"
	Good    Tone = "success"
	Warn    Tone = "warning"
	Stuck   Tone = "blocked"
	Bad     Tone = "danger"
)

// Standing is where a lane stands, in a headline and a sentence.
type Standing struct {
	Tone             Tone
	Headline, Detail string
}

// StandingOf tells what a lane waits for, or how it ended.
func StandingOf(lane *v1alpha1.AgentLane) Standing {
	status := lane.Status
	detail := cmp.Or(laneclient.WaitMessage(status), laneclient.ConditionMessage(status, v1alpha1.ConditionSucceeded))
	waiting := "Waiting for " + cmp.Or(status.WaitingFor, "the controller")
	switch outcome := laneclient.OutcomeOf(lane); {
	case lane.DeletionTimestamp != nil:
		return Standing{Neutral, "Being deleted", cmp.Or(status.Record.Problem, "It goes once its audit record is stored.")}
	case status.Phase == "":
		return Standing{Neutral, waiting, "It has not seen this lane yet."}
	case outcome == laneclient.Failed && status.Phase == v1alpha1.PhaseSucceeded:
		return Standing{Bad, "Succeeded, but failed a later verification", laneclient.ConditionMessage(status, v1alpha1.ConditionVerified)}
	case outcome == laneclient.Failed:
		return Standing{Bad, "Failed", detail}
	case outcome == laneclient.Cancelled:
		return Standing{Neutral, "Cancelled", detail}
	case outcome == laneclient.Succeeded:
		if c := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionVerified); c != nil && c.Reason == reason.Bypassed {
			return Standing{Warn, "Succeeded, with a check bypassed", c.Message}
		}
		return Standing{Good, "Succeeded", detail}
	case laneclient.Behind(lane):
		return Standing{Busy, "Waiting for the controller", "It has yet to act on the latest decision or change of the spec."}
	case outcome == laneclient.Blocked:
		return Standing{Stuck, waiting, detail}
	case outcome == laneclient.AwaitsReview:
		return Standing{Warn, waiting + bypasses(status), detail}
	}
	return Standing{Busy, waiting, detail}
}

// bypasses tells a reviewer what was not proven, since the tab that signs off has no grid.
func bypasses(status v1alpha1.LaneStatus) string {
	var names []string
	for _, r := range status.Requirements {
		if r.State == v1alpha1.StateBypassed {
			names = append(names, r.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return ". Bypassed, and so not proven: " + strings.Join(names, ", ")
}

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
	var issue, pullRequest, commitStatus string
	if spec.Context.Issue != nil {
		issue = spec.Context.Issue.URL
	}
	if status.PullRequest != nil {
		pullRequest = status.PullRequest.URL
	}
	if s := status.CommitStatus; s != nil {
		commitStatus = string(s.State) + ": " + s.Description
	}
	return slices.DeleteFunc([]Fact{
		{Name: "Requested by", Value: strings.Join(record.Requesters, ", ")},
		link("Issue", issue),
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
		link("Pull request", pullRequest),
		{Name: "Commit status", Value: commitStatus},
	}, func(f Fact) bool { return f.Value == "" })
}

func link(name, address string) Fact {
	return Fact{Name: name, Value: address, Link: strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")}
}

// Short is as much of a revision as tells it from the lane's others.
func Short(revision string) string { return revision[:min(len(revision), 8)] }
