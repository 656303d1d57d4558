// Package ci turns an event of a CI system into a lane. It does no I/O.
package ci

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Ignored is the error for an event that asks for no lane. Its text says why.
type Ignored string

func (i Ignored) Error() string { return string(i) }

const (
	fromFork = Ignored("the branch is in a fork")
	closed   = Ignored("the issue or pull request is closed")
)

func notLabelled(o Options) Ignored {
	return Ignored(fmt.Sprintf("the label %q was not added", o.Label))
}

// Options say which events ask for a lane, and what else goes in it.
type Options struct {
	// Label on an issue asks for a lane.
	Label string
	// Command at the start of a comment asks for a lane.
	Command string
	// Brief is for an event that brings none of its own.
	Brief string
	// Repository replaces the address that the event gives.
	Repository string
	Agent      string
	Scope      []string
	// Fixes are the checks to repair when a build fails on the default branch.
	Fixes []string
	Users Users
}

// Kind is what happened. It starts the lane's name.
type Kind string

// The kinds of event.
const (
	Labelled    Kind = "issue"
	Commented   Kind = "comment"
	BuildFailed Kind = "build"
	Manual      Kind = "manual"
	Queued      Kind = "queue"
)

// Person is an account on the forge.
type Person struct {
	ID    int64
	Login string
}

// Job is one execution of a CI job.
type Job struct {
	// Run is the workflow run or pipeline. A redelivered event makes a new one.
	Run string
	// Attempt differs between the executions of a job in one Run.
	Attempt string
	// Rerun is set where the CI system says that this is not the first of them.
	Rerun bool
	// Starter is the login of whoever started this execution. It counts only for a rerun.
	Starter string
}

// Event is a request for a lane, in terms that all CI systems share.
type Event struct {
	Kind Kind
	// Number is that of the issue, pull request or build.
	Number int64
	// Identity tells the event from others of its kind, project and number. A
	// redelivery has the same.
	Identity string
	Job      Job
	Person   Person
	// Author wrote the issue or pull request. GitLab's payload gives only their ID.
	Author Person
	// Earlier are the logins that asked for the lane which a rerun repeats.
	Earlier []string
	// Project is the forge's ID for the repository, and Repository its address.
	Project    int64
	Repository string
	Ref, Head  string
	// PullRequest is set while Ref and Head are still to be read, by OnPullRequest.
	PullRequest bool
	// Request is what the person wrote after the command.
	Request string
	// URL, Title and Body are those of the issue or pull request. A build has no Body.
	URL, Title, Body string
}

// OpenToAnyone reports whether someone without write access could have caused the event.
func (e Event) OpenToAnyone() bool { return e.Kind == Labelled || e.Kind == Commented }

// labelled makes e a request by label. Neither forge gives that an ID, so the
// time tells it from the same label being added again.
func (e Event) labelled(label, at string) Event {
	e.Kind, e.Identity = Labelled, strings.ToLower(label)+" "+at
	return e
}

// comment makes e a request by comment, if the comment starts with the command.
func (e Event) comment(id int64, body, command string) (Event, error) {
	body = strings.TrimSpace(body)
	word, request := body, ""
	if i := strings.IndexFunc(body, unicode.IsSpace); i >= 0 {
		word, request = body[:i], body[i:]
	}
	if command == "" || !strings.EqualFold(word, command) {
		return Event{}, Ignored(fmt.Sprintf("the comment does not start with %q", command))
	}
	e.Kind, e.Identity, e.Request = Commented, strconv.FormatInt(id, 10), strings.TrimSpace(request)
	return e, nil
}

// ownBranches starts the name of every branch that a lane publishes.
const ownBranches = "lanekeeper/"

// failedOn makes e the failure of a build of branch, which is to be merged into base.
func (e Event) failedOn(branch, base string) (Event, error) {
	switch {
	case branch == "":
		return Event{}, Ignored("the build is not of a branch")
	case strings.HasPrefix(branch, ownBranches):
		return Event{}, Ignored("a lane published this branch, and repairing it could go on for ever")
	case strings.HasPrefix(branch, queueBranches):
		return Event{}, Ignored("the branch is the merge queue's, which deletes it")
	}
	e.Kind, e.Ref = BuildFailed, base
	if branch != base {
		e.Head = branch
	}
	return e, nil
}

// complete keeps a payload of another shape from giving all its events one name, or no requester.
func (e Event) complete() error {
	if e.Project == 0 || e.Number == 0 || e.Person.Login == "" || e.Job.Run == "" || e.Job.Attempt == "" {
		return errors.New("the event does not name its repository, number, person and job: run this in a CI job, on the payload that the job was given")
	}
	return nil
}

func (e Event) brief(o Options) (string, error) {
	if e.Kind == Queued { // only a lane without a brief leaves the commit as it is
		return "", nil
	}
	if brief := cmp.Or(e.Request, strings.TrimSpace(o.Brief)); brief != "" {
		return brief, nil
	}
	switch {
	case e.Kind == Manual:
		return "", errors.New("a run that is started by hand needs a brief")
	case e.Kind == BuildFailed:
		return fmt.Sprintf("Fix the build of %s\n\n%s failed: %s\nRun the checks to find the cause, and repair it. Do not weaken a test.",
			cmp.Or(e.Head, e.Ref), e.Title, e.URL), nil
	case e.Head != "":
		return "", Ignored("on a pull request, say after the command what is to change")
	}
	return e.Title + "\n\nDo what the issue asks: " + e.URL, nil
}

// number is 0 for a variable that is not set.
func number(s string) int64 {
	n, _ := strconv.ParseInt(s, 10, 64)
	return n
}
