package forge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// graphError is one of the errors that come, with the status 200, beside whatever data could be had.
type graphError struct {
	Type, Message string
	Path          []any
}

func (e graphError) Error() string { return "GitHub's GraphQL API: " + text.Line(e.Message, 400) }

func (e graphError) Unwrap() error {
	switch e.Type {
	case "FORBIDDEN", "INSUFFICIENT_SCOPES":
		return ErrAccess
	case "NOT_FOUND":
		return ErrNotFound
	case "UNPROCESSABLE":
		return ErrRefused
	}
	return nil
}

// partialGraph sends one GraphQL request. Only an answer with no data at all is an error.
func partialGraph[T any](ctx context.Context, a *api, query string, variables map[string]any) (data T, _ []graphError, _ error) {
	// GitHub Enterprise Server has it beside /api/v3, and not below.
	beside, root := *a, *a.site.api
	if parent, ok := strings.CutSuffix(root.Path, apiPaths[GitHub]); ok {
		root.Path = parent + "/api"
	}
	beside.site.api = &root
	var answer struct {
		Data   *T
		Errors []graphError
	}
	header, err := beside.send(ctx, http.MethodPost, "/graphql", map[string]any{"query": query, "variables": variables}, &answer)
	if err != nil {
		return data, nil, err
	}
	for _, e := range answer.Errors {
		// A secondary limit has no type.
		if strings.HasPrefix(e.Type, "RATE_LIMIT") || e.Type == "" && strings.Contains(e.Message, "rate limit") {
			until, _ := rateLimit(http.StatusTooManyRequests, header, "", time.Now())
			return data, nil, &RateLimited{Until: until}
		}
	}
	switch {
	case answer.Data != nil:
		return *answer.Data, answer.Errors, nil
	case len(answer.Errors) > 0:
		return data, nil, answer.Errors[0]
	}
	return data, nil, errors.New("GitHub's GraphQL API gave an empty answer")
}

// graph is partialGraph for an answer that must be whole.
func graph[T any](ctx context.Context, a *api, query string, variables map[string]any) (T, error) {
	data, problems, err := partialGraph[T](ctx, a, query, variables)
	if len(problems) > 0 {
		err = problems[0]
	}
	return data, err
}

// graphRepository is the field that selects a repository. A string in JSON is also one in GraphQL.
func graphRepository(s site) string {
	owner, _ := json.Marshal(s.owner())
	name, _ := json.Marshal(path.Base(s.name))
	return fmt.Sprintf("repository(owner: %s, name: %s)", owner, name)
}
