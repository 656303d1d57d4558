// Package journal publishes a run's progress while the run lasts.
package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"time"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
)

const (
	// maxText bounds the text of all pages together, and so the memory that a
	// store that is down can cost. It is the start that a stored log keeps, so a
	// reader can go on there from where the journal ends.
	maxText     = output.MaxLogSize / 2
	maxPageText = protocol.MaxJournalPageSize / 2 // it is written in base64
)

// Journal collects text and activity, and stores a page whenever there is news.
type Journal struct {
	store    *gatewayclient.Client
	sequence int32
	closing  chan struct{}
	closed   chan struct{}
	cancel   context.CancelFunc

	mu       sync.Mutex
	activity protocol.PodActivity
	text     []byte
	taken    int
}

// Start begins the journal of a run.
func Start(ctx context.Context, store *gatewayclient.Client, sequence int32) *Journal {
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
	n := min(maxText-j.taken, len(p))
	j.text, j.taken = append(j.text, p[:n]...), j.taken+n
	return len(p), nil
}

// Update changes the run's activity.
func (j *Journal) Update(change func(*protocol.PodActivity)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.activity)
}

// Activity returns the totals so far.
func (j *Journal) Activity() protocol.PodActivity {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.activity
}

// Close stores what is left, if the store takes it promptly.
func (j *Journal) Close() {
	close(j.closing)
	defer j.cancel()
	defer time.AfterFunc(5*time.Second, j.cancel).Stop()
	<-j.closed
}

func (j *Journal) publish(ctx context.Context) {
	defer close(j.closed)
	var published protocol.PodActivity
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
			if !pause(time.Second, ctx.Done()) {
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
	page.Full = n > 0 && len(j.text) == 0 && j.taken == maxText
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
