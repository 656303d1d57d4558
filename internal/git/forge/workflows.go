package forge

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// WorkflowsDir is where GitHub lets a token create or update a file only with a permission of its own.
const WorkflowsDir = ".github/workflows"

// WorkflowsAdvice says how to get that permission.
const WorkflowsAdvice = "give the App or the fine-grained token write access to Workflows, or a classic token the scope workflow"

var workflowsRefusal = regexp.MustCompile("refusing to allow .* to create or update workflow")

// RefusedWorkflows reports whether git's error is GitHub's refusal of a push that lacks the permission.
func RefusedWorkflows(err error) bool { return workflowsRefusal.MatchString(err.Error()) }

// LacksWorkflows reports whether the client's token is known to lack the permission. GitHub
// tells what an App and a classic token may do, but not what a fine-grained token may.
func (c *Client) LacksWorkflows(ctx context.Context) (bool, error) {
	if c.site.kind != GitHub {
		return false, nil
	}
	if c.app != nil {
		granted := c.app.permissions()
		return len(granted) > 0 && granted["workflows"] != "write", nil
	}
	header, err := c.api.send(ctx, http.MethodGet, c.site.resource(), nil, &struct{}{})
	scopes := strings.Fields(strings.ReplaceAll(header.Get("X-OAuth-Scopes"), ",", " "))
	return len(scopes) > 0 && !slices.Contains(scopes, "workflow"), err
}
