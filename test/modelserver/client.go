package modelserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Where hack/model-server.sh puts the server in the local cluster.
const (
	// ClusterURL is for pods. A script's base URL adds /ID for Messages, and /ID/v1 for the others.
	ClusterURL = "http://10.90.0.11"
	// ProxyPath is for tests, on the API server.
	ProxyPath = "/api/v1/namespaces/test-servers/services/model-server:http/proxy"
)

// Client scripts the server at URL.
type Client struct {
	URL  string
	HTTP *http.Client
}

// Put starts a script afresh.
func (c Client) Put(ctx context.Context, id string, script Script) error {
	body, err := json.Marshal(script)
	if err == nil {
		_, err = c.do(ctx, http.MethodPut, id, body)
	}
	return err
}

// Requests lists what a script has received, in order.
func (c Client) Requests(ctx context.Context, id string) ([]Request, error) {
	body, err := c.do(ctx, http.MethodGet, id, nil)
	if err != nil {
		return nil, err
	}
	var requests []Request
	err = json.Unmarshal(body, &requests)
	return requests, err
}

func (c Client) do(ctx context.Context, method, id string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+scriptsPath+id, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s of the script %s: %s: %s", method, id, response.Status, answer)
	}
	return answer, err
}
