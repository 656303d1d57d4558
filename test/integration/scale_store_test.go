package integration

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// stock stores finished lanes and lanes that await a sign-off, and returns the latter.
func (c *cluster) stock(t testing.TB, contract *v1alpha1.BackpressureContract, finished, waiting int) (open []*v1alpha1.AgentLane) {
	var objects []client.Object
	for i := range finished + waiting {
		h := newHistory(t, contract, fmt.Sprintf("%s-%d", contract.Name, c.stocked))
		if c.stocked++; i < finished {
			h.finish()
		} else {
			open = append(open, h.until(v1alpha1.PhaseReviewing).Lane)
			h.Lane.Finalizers = []string{v1alpha1.FinalizerSeal}
		}
		objects = append(objects, h.objects()...)
	}
	// etcd takes 128 operations in a transaction.
	for batch := range slices.Chunk(objects, 128) {
		c.put(t, batch)
	}
	return open
}

// put writes to etcd what the API server would, many times as fast as asking it to.
func (c *cluster) put(t testing.TB, objects []client.Object) {
	type operation struct {
		Put struct {
			Key   []byte `json:"key"`
			Value []byte `json:"value"`
		} `json:"request_put"`
	}
	resources := map[string]string{"AgentLane": "agentlanes", "Evidence": "evidence", "BackpressureContract": "backpressurecontracts"}
	operations := make([]operation, len(objects))
	for i, o := range objects {
		value, err := json.Marshal(o)
		expect.NoError(t, err)
		kind := o.GetObjectKind().GroupVersionKind()
		operations[i].Put.Key = fmt.Appendf(nil, "/registry/%s/%s/%s/%s", kind.Group, resources[kind.Kind], o.GetNamespace(), o.GetName())
		operations[i].Put.Value = value
	}
	body, err := json.Marshal(map[string][]operation{"success": operations})
	expect.NoError(t, err)
	_, err = fetch(t.Context(), http.DefaultClient, http.MethodPost, c.env.ControlPlane.Etcd.URL.JoinPath("v3/kv/txn").String(), body)
	expect.NoError(t, err)
}

func fetch(ctx context.Context, via *http.Client, method, address string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := via.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s: %s", address, response.Status, answer)
	}
	return answer, err
}
