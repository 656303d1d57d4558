package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// maxAnswerSize holds a full workspace's memory.
const maxAnswerSize = 256 << 20

// call sends a request that is safe to repeat, and returns the whole answer.
func (c *Client) call(ctx context.Context, method string, locate locator, name string, body []byte) (answer []byte, err error) {
	err = c.request(ctx, method, locate, name, func(req *http.Request) {
		if len(body) > 0 {
			req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		}
	}, func(resp *http.Response) error {
		answer, err = io.ReadAll(io.LimitReader(connectionReader{resp.Body}, maxAnswerSize+1))
		if len(answer) > maxAnswerSize {
			return fmt.Errorf("%w: an answer may have %d bytes", ErrTooLarge, maxAnswerSize)
		}
		return err
	})
	return answer, err
}

func post[T any](ctx context.Context, c *Client, name string, question T) ([]byte, error) {
	body, err := json.Marshal(question)
	if err != nil {
		return nil, err
	}
	return c.call(ctx, http.MethodPost, c.Lane.CallPath, name, body)
}

// decode reads a call's answer as JSON.
func decode[T any](answer []byte, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

// doing says of an error, if there is one, what was being done.
func doing(what string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}
