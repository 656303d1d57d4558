package client

import (
	"context"
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Recall searches the memory of the lane's workspace. The best comes first.
func (c *Client) Recall(ctx context.Context, query protocol.MemoryQuery) ([]protocol.Recollection, error) {
	return recollections(post(ctx, c, protocol.CallSearch, query))
}

// Unembedded returns the newest memories without a vector from the model, at
// most protocol.MaxUnembedded. Only a prepare run may ask.
func (c *Client) Unembedded(ctx context.Context, model string, limit int) ([]protocol.Recollection, error) {
	return recollections(post(ctx, c, protocol.CallUnembedded, protocol.UnembeddedQuery{Model: model, Limit: limit}))
}

// PutVectors stores the embeddings of memories, by ID. Only a prepare run may.
func (c *Client) PutVectors(ctx context.Context, model string, vectors map[string][]float32) error {
	_, err := post(ctx, c, protocol.CallVectors, protocol.MemoryVectors{Model: model, Vectors: vectors})
	return doing("storing embeddings", err)
}

// Remember writes a closed lane to memory. Only the manager may, and a repeat changes nothing.
func (c *Client) Remember(ctx context.Context) error {
	_, err := c.call(ctx, http.MethodPost, c.Lane.CallPath, protocol.CallRemember, nil)
	return doing("writing the lane to memory", err)
}

// Memories lists the whole memory of a workspace, newest first. It works only through the API server, as Audit does.
func (c *Client) Memories(ctx context.Context, q protocol.MemoryListing) ([]protocol.Recollection, error) {
	return recollections(c.fetch(ctx, q.Path()))
}

func recollections(answer []byte, err error) ([]protocol.Recollection, error) {
	found, err := decode[[]protocol.Recollection](answer, err)
	return found, doing("reading the workspace's memory", err)
}
