package model

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// probePatience is short, because a person is waiting.
const probePatience = 5 * time.Second

// probes are the smallest requests that each API takes, and the field that its answer must have.
var probes = map[string]struct{ path, body, field string }{
	protocol.APIMessages:  {"/v1/messages", `{"model":%s,"max_tokens":1,"messages":[{"role":"user","content":"Hi"}]}`, "content"},
	protocol.APIResponses: {"/responses", `{"model":%s,"max_output_tokens":16,"store":false,"input":"Hi"}`, "output"},
	protocol.APIChat:      {"/chat/completions", `{"model":%s,"max_completion_tokens":16,"messages":[{"role":"user","content":"Hi"}]}`, "choices"},
}

// Probe makes one minimal request. Its error says what to fix. It calls neither Spent nor Stop.
func Probe(ctx context.Context, o Options) error {
	probe, known := probes[o.Model.API]
	if !known {
		return fmt.Errorf("the model API %q is unknown: set the agent's model.api", o.Model.API)
	}
	name, _ := json.Marshal(o.Model.Name) // a string always encodes
	p := newProvider(o, probePatience)
	a, err := p.ask(ctx, request{call: call{body: fmt.Appendf(nil, probe.body, name)}, route: routeInfer, path: probe.path})
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("the model API at %s did not answer in time; check that the gateway may reach it: %w", o.Model.BaseURL, ctx.Err())
	}
	if err != nil {
		return err
	}
	if a.events != nil {
		return a.events.Close()
	}
	if fields, _ := parseObject(a.body); a.status != http.StatusOK || fields[probe.field].name == "" {
		return refused("%s does not answer for the model %s as the %s API does (%s). Check the agent's model.name, model.api and model.baseURL.",
			o.Model.BaseURL, o.Model.Name, o.Model.API, p.describe(a))
	}
	return nil
}
