// Package journal publishes a run's progress while the run lasts.
package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// maxText bounds the text of all pages together, and so the memory that a
	// store that is down can cost.
	maxText     = 4 << 20
	maxPageText = protocol.MaxJournalPageSize / 2 // it is written in base64
	fullNote    = "\n[lanekeeper] the live log is full; the stored log will have the end\n"
)

// Journal collects text and activity, and stores a page whenever there is news.
type Journal struct {
	store    *artifacts.Client
	sequence int32
	closing  chan struct{}
	closed   chan struct{}
	cancel   context.CancelFunc

	mu       sync.Mutex
	activity protocol.Activity
	text     []byte
	taken    int
}

// Start begins the journal of a run.
func Start(ctx context.Context, store *artifacts.Client, sequence int32) *Journal {
	// The last page matters most when the pod is being shut down.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	j := &Journal{store: store, sequence: sequence, closing: make(chan struct{}), closed: make(chan struct{}), cancel: cancel}
	go j.publish(ctx)
	return j
}

// Write adds text. It never waits for the store.
func (j *Journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if room := maxText - j.taken; room > 0 {
		j.text = append(j.text, p[:min(room, len(p))]...)
		if j.taken += len(p); j.taken >= maxText {
			j.text = append(j.text, fullNote...)
		}
	}
	return len(p), nil
}

// Update changes the run's activity.
func (j *Journal) Update(change func(*protocol.Activity)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.activity)
}

// Activity returns the totals so far.
func (j *Journal) Activity() protocol.Activity {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.activity
}

// Close stores what is left, if the store takes it promptly.
func (j *Journal) Close() {
	close(j.closing)
	defer time.AfterFunc(5*time.Second, j.cancel).Stop()
	<-j.closed
}

func (j *Journal) publish(ctx context.Context) {
	defer close(j.closed)
	var published protocol.Activity
	for number := 0; number < protocol.MaxJournalPages; {
		// Pages come further apart as they add up, so that they last for a run of a day.
		last := !pause(time.Second+time.Duration(number)*10*time.Millisecond, j.closing)
		page := j.take()
		if len(page.Text) == 0 && reflect.DeepEqual(page.Activity, published) {
			if last {
				return
			}
			continue
		}
		data, err := json.Marshal(page)
		// A page may have arrived although its upload failed, so it is sent again unchanged.
		for err == nil && !j.put(ctx, number, data) {
			if !pause(time.Second, j.closing) {
				return
			}
		}
		published, number = page.Activity, number+1
	}
}

func (j *Journal) put(ctx context.Context, number int, data []byte) bool {
	_, err := j.store.Put(ctx, protocol.ArtifactName(j.sequence, protocol.JournalFile(number)), bytes.NewReader(data))
	return err == nil
}

func (j *Journal) take() protocol.JournalPage {
	j.mu.Lock()
	defer j.mu.Unlock()
	n := min(len(j.text), maxPageText)
	page := protocol.JournalPage{Version: protocol.Version, Activity: j.activity, Text: j.text[:n:n]}
	j.text = j.text[n:]
	return page
}

// pause reports whether all of d went by.
func pause(d time.Duration, interrupt <-chan struct{}) bool {
	select {
	case <-time.After(d):
		return true
	case <-interrupt:
		return false
	}
}
