// Package recall searches a workspace's memory from a lane's pod. Embeddings are
// made here and not in the gateway, because only a pod can be given their key.
package recall

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Searcher searches the memory of one lane's workspace.
type Searcher struct {
	Store  *gatewayclient.Client
	Memory protocol.ResolvedMemory
	// Transport reaches the embeddings endpoint, if there is one.
	Transport http.RoundTripper
	// Note is told why a search had to do without vectors.
	Note func(string)
}

// Search returns the best memories for some words and paths.
func (s Searcher) Search(ctx context.Context, words string, paths []string, limit int) ([]protocol.Recollection, error) {
	if s.Memory.Days == 0 {
		return nil, nil
	}
	query := protocol.MemoryQuery{Text: words, Paths: paths, Days: s.Memory.Days, Limit: limit}
	if e := s.Memory.Embeddings; e != nil && strings.TrimSpace(words) != "" {
		if vectors, err := s.embed(ctx, words); err != nil {
			s.Note("memory was searched by words and paths alone: " + err.Error())
		} else {
			query.Model, query.Vector = e.Model, vectors[0]
		}
	}
	return s.Store.Recall(ctx, query)
}

// CatchUp embeds the newest memories that have no vector yet.
func (s Searcher) CatchUp(ctx context.Context) error {
	e := s.Memory.Embeddings
	if e == nil {
		return nil
	}
	lacking, err := s.Store.Unembedded(ctx, e.Model, protocol.MaxUnembedded)
	if err != nil {
		return err
	}
	const batchSize = 32
	for batch := range slices.Chunk(lacking, batchSize) {
		var texts []string
		for _, memory := range batch {
			texts = append(texts, memory.Text)
		}
		vectors, err := s.embed(ctx, texts...)
		if err != nil {
			return err
		}
		byID := map[string][]float32{}
		for i, memory := range batch {
			byID[memory.ID] = vectors[i]
		}
		if err := s.Store.PutVectors(ctx, e.Model, byID); err != nil {
			return err
		}
	}
	return nil
}

// embed returns one vector for each text. Its errors never quote the endpoint,
// which may echo the key.
func (s Searcher) embed(ctx context.Context, texts ...string) ([][]float32, error) {
	const maxText, maxAnswer, patience = 8000, 16 << 20, 20 * time.Second
	e := s.Memory.Embeddings
	ask := struct {
		Model  string   `json:"model"`
		Input  []string `json:"input"`
		Format string   `json:"encoding_format"`
	}{Model: e.Model, Format: "float"}
	for _, t := range texts {
		ask.Input = append(ask.Input, text.Head(t, maxText))
	}
	body, err := json.Marshal(ask)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.BaseURL+"/embeddings", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.Key != (protocol.SecretKey{}) {
		content, _ := os.ReadFile(e.Key.Path()) // the kubelet leaves out what does not exist
		key := text.Trim(string(content))
		if key == "" {
			return nil, fmt.Errorf("the Secret %s does not exist, or has nothing in the key %s", e.Key.Secret, e.Key.Key)
		}
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := s.Transport.RoundTrip(request) // it follows no redirect
	if err != nil {
		return nil, fmt.Errorf("%s cannot be reached: %w", e.BaseURL, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered with HTTP %d%s", request.URL, response.StatusCode, keyAdvice(response.StatusCode, e.Key))
	}

	var answer struct {
		Data []struct {
			Index     int       `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	vectors := make([][]float32, len(texts))
	if json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&answer) == nil {
		for _, item := range answer.Data {
			if item.Index >= 0 && item.Index < len(vectors) {
				vectors[item.Index] = item.Embedding
			}
		}
	}
	if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) > protocol.MaxVectorSize }) {
		return nil, fmt.Errorf("%s did not answer with a vector of up to %d numbers for each text", request.URL, protocol.MaxVectorSize)
	}
	return vectors, nil
}

// keyAdvice ends a sentence about an answer that refuses the key.
func keyAdvice(status int, key protocol.SecretKey) string {
	switch {
	case status != http.StatusUnauthorized && status != http.StatusForbidden:
		return ""
	case key.Secret == "":
		return ": name a Secret in the embeddings' credentials"
	}
	return fmt.Sprintf(": check the key %s of the Secret %s", key.Key, key.Secret)
}
