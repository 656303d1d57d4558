package runner

import (
	"io"
	"sync"
)

// relay passes writes on to whichever log is current.
type relay struct {
	mu      sync.Mutex
	current io.Writer
	said    map[string]bool
}

func (r *relay) to(log io.Writer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current, r.said = log, map[string]bool{}
}

func (r *relay) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.current == nil {
		return len(p), nil
	}
	return r.current.Write(p)
}

// once writes a line unless the current log has it. A package manager can try one closed host hundreds of times.
func (r *relay) once(line string) {
	const remembered = 1000
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.current == nil || r.said[line] {
		return
	}
	if len(r.said) < remembered {
		r.said[line] = true
	}
	_, _ = io.WriteString(r.current, line) // a log takes everything
}
