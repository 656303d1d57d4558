package runner

import (
	"context"
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// maxIssueText is the schema's bound on text that is given in the spec.
	maxIssueText = 16 << 10
	issueTimeout = time.Minute
)

// linkedIssue fills in the text of an issue that is only linked. The webhook never
// saw that text, so it is admitted here. One that cannot be read is only noted.
// Anyone may have written an issue, so its text is redacted wherever it came from.
func (j *job) linkedIssue(ctx context.Context, note func(string)) (protocol.Issue, error) {
	task := j.Prepare.Context
	issue := task.Issue
	if issue.URL == "" || issue.Text != "" || j.Prepare.Repository.Forge == nil || task.Overrides.Product != nil {
		issue.Text = j.redactString(issue.Text)
		return issue, nil
	}
	fetched, err := j.fetchIssue(ctx, issue.URL)
	if err != nil {
		note("the issue cannot be read: " + err.Error())
	}
	issue.Text = text.Head(fetched, maxIssueText)
	if err := admitIssue(issue, task.Rules); err != nil {
		return issue, err
	}
	// It is cut afterwards, since half a secret is not recognised.
	issue.Text = text.Head(j.redactString(fetched), maxIssueText)
	return issue, nil
}

func (j *job) fetchIssue(ctx context.Context, url string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, issueTimeout)
	defer cancel()
	client, err := j.forgeClient(ctx, j.Prepare.Repository)
	if err != nil {
		return "", err
	}
	issue, err := client.Issue(ctx, url)
	if err != nil {
		return "", err
	}
	return issue.Title + "\n\n" + issue.Body, nil
}

func admitIssue(issue protocol.Issue, rules policy.Rules) error {
	compiled, err := policy.Compile(rules)
	if err != nil {
		return err
	}
	if denied, _ := compiled.Admit(policy.Request{Issue: issue.Text}); len(denied) > 0 {
		return &protocol.Problem{Obstacle: reason.IssueDenied, Message: fmt.Sprintf("%s; edit the issue %s, or give its text in the lane", policy.Summary(denied, 3), issue.URL)}
	}
	return nil
}
