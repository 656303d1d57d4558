// Package output bounds and summarises what untrusted commands print.
package output

import (
	"fmt"
	"slices"
	"sync"
)

// MaxLogSize bounds a stored log. Half goes to its start and half to its end.
const MaxLogSize = 8 << 20

// Log keeps the start and the end of any amount of output.
type Log struct {
	mu         sync.Mutex
	half       int
	head, tail []byte
	total      int64
}

// NewLog returns an empty log.
func NewLog() *Log { return &Log{half: MaxLogSize / 2} }

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total += int64(len(p))
	room := min(l.half-len(l.head), len(p))
	l.head, l.tail = append(l.head, p[:room]...), append(l.tail, p[room:]...)
	if len(l.tail) > 2*l.half { // trimming only now and then keeps the cost linear
		l.tail = append(l.tail[:0], l.tail[len(l.tail)-l.half:]...)
	}
	return len(p), nil
}

// Bytes returns what was kept, with a note where something was not.
func (l *Log) Bytes() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	tail := l.tail[max(0, len(l.tail)-l.half):]
	var note []byte
	if lost := l.total - int64(len(l.head)+len(tail)); lost > 0 {
		note = fmt.Appendf(nil, "\n[lanekeeper] %d bytes are left out here: a log keeps its first and last %d\n", lost, l.half)
	}
	return slices.Concat(l.head, note, tail)
}
