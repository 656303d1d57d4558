package modelserver

import (
	"encoding/json"
	"net/http"
	"strings"
)

// embed answers as an OpenAI-compatible embeddings endpoint. A text's vector has
// one dimension for each of the script's Topics, and a last for texts of none.
func (p *play) embed(w http.ResponseWriter, r *http.Request) {
	p.record(Request{Method: r.Method, Path: "/v1/embeddings", Header: r.Header}, false)
	var ask struct {
		Input []string `json:"input"`
	}
	if p.script.Key != "" && r.Header.Get("Authorization") != "Bearer "+p.script.Key {
		http.Error(w, "Incorrect API key", http.StatusUnauthorized)
		return
	}
	if err := json.NewDecoder(r.Body).Decode(&ask); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	type item struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	var answer struct {
		Data []item `json:"data"`
	}
	for i, input := range ask.Input {
		none := len(p.script.Topics)
		vector := make([]float32, none+1)
		vector[none] = 1
		for topic, words := range p.script.Topics {
			for _, word := range words {
				if strings.Contains(strings.ToLower(input), word) {
					vector[topic], vector[none] = 1, 0
				}
			}
		}
		answer.Data = append(answer.Data, item{Index: i, Embedding: vector})
	}
	writeJSON(w, http.StatusOK, answer)
}
