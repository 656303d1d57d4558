package feedback

import (
	"context"
	"errors"
	"strings"
)

type askInput struct {
	Question string `json:"question" jsonschema:"What a person must decide, with the choices and what you would pick. They see nothing else of this conversation."`
}

func (c *Coach) askTool(_ context.Context, input askInput) (string, error) {
	if strings.TrimSpace(input.Question) == "" {
		return "", errors.New("the question is empty: say what a person must decide")
	}
	c.mu.Lock()
	c.asked = input.Question
	c.mu.Unlock()
	c.log("the agent has a question for a person")
	return "Your question is recorded. Stop now, without another tool call. Your work so far is kept, and you will be started again with the answer.", nil
}

// Question returns what the agent last asked with the tool, or else wrote to its
// question file. It is not redacted.
func (c *Coach) Question(ctx context.Context) string {
	c.mu.Lock()
	asked := c.asked
	c.mu.Unlock()
	if asked == "" {
		asked = c.options.ReadQuestion(ctx)
	}
	return strings.TrimSpace(asked)
}
