package modelserver

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"
)

const scriptsPath = "/-/scripts/"

type server struct {
	mu    sync.Mutex
	plays map[string]*play
}

// New returns a server without scripts. Use a Client to give it some.
func New() http.Handler {
	s := &server{plays: map[string]*play{}}
	mux := http.NewServeMux()
	mux.HandleFunc("PUT "+scriptsPath+"{id}", s.put)
	mux.HandleFunc("GET "+scriptsPath+"{id}", s.with((*play).list))
	mux.HandleFunc("POST /{id}/v1/embeddings", s.with((*play).embed))
	mux.HandleFunc("/{id}/{route...}", s.with((*play).serve))
	return mux
}

func (s *server) put(w http.ResponseWriter, r *http.Request) {
	var script Script
	if err := json.NewDecoder(r.Body).Decode(&script); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plays[r.PathValue("id")] = &play{script: script, used: make([]bool, len(script.Steps))}
}

func (s *server) with(handle func(*play, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		p := s.plays[r.PathValue("id")]
		s.mu.Unlock()
		if p == nil {
			http.Error(w, "no script has this ID", http.StatusNotFound)
			return
		}
		handle(p, w, r)
	}
}

// play is a script and how far it has come.
type play struct {
	script Script

	mu       sync.Mutex
	used     []bool
	requests []Request
}

func (p *play) list(w http.ResponseWriter, _ *http.Request) {
	p.mu.Lock()
	requests := slices.Clone(p.requests)
	p.mu.Unlock()
	writeJSON(w, http.StatusOK, requests)
}

// record keeps the request and gives it a number. If it wants a step, it gets the next that fits.
func (p *play) record(request Request, wantsStep bool) (number, step int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	request.Step = NoStep
	for i, step := range p.script.Steps {
		if wantsStep && !p.used[i] && request.Contains(step.When) {
			request.Step, p.used[i] = i, !step.Repeat
			break
		}
	}
	p.requests = append(p.requests, request)
	return len(p.requests), request.Step
}
