package dashboard

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/tools/cache"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

const (
	// everyLane is the topic of a page that shows all lanes.
	everyLane = "*"
	// noLane is a change that concerns only those pages.
	noLane = "/"
)

// oneLane is the topic of a page that shows one lane.
func oneLane(namespace, name string) string { return cache.NewObjectName(namespace, name).String() }

// feed is the one watch of lanes that all pages share.
type feed struct {
	informer cache.SharedInformer

	mu sync.Mutex
	// err is why the lanes may be out of date.
	err         error
	subscribers map[chan struct{}]string
}

func newFeed(client *laneclient.Client) *feed {
	f := &feed{subscribers: map[chan struct{}]string{}}
	f.informer = cache.NewSharedInformer(client.ListWatch(f.report), &v1alpha1.AgentLane{}, 0)
	return f
}

func (f *feed) run(ctx context.Context) error {
	changed := func(object any) {
		if key, err := cache.DeletionHandlingMetaNamespaceKeyFunc(object); err == nil {
			f.publish(key)
		}
	}
	if err := f.informer.SetTransform(slim); err != nil {
		return err
	}
	if _, err := f.informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: changed, DeleteFunc: changed, UpdateFunc: func(_, object any) { changed(object) },
	}); err != nil {
		return err
	}
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), f.informer.HasSynced) {
			f.publish(everyLane)
		}
	}()
	f.informer.RunWithContext(logr.NewContext(ctx, logr.Discard())) // the pages show its errors
	return nil
}

// slim drops what is large, and of no use to a board.
func slim(object any) (any, error) {
	if lane, ok := object.(*v1alpha1.AgentLane); ok {
		lane.ManagedFields, lane.Status.History = nil, nil
	}
	return object, nil
}

// laneSnapshot is the lanes as last seen. They are shared, and must not be changed.
type laneSnapshot struct {
	lanes  []*v1alpha1.AgentLane
	loaded bool
	err    error
}

func (f *feed) snapshot() laneSnapshot {
	seen := laneSnapshot{loaded: f.informer.HasSynced()}
	for _, object := range f.informer.GetStore().List() {
		if lane, ok := object.(*v1alpha1.AgentLane); ok {
			seen.lanes = append(seen.lanes, lane)
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	seen.err = f.err
	return seen
}

func (f *feed) report(err error) {
	f.mu.Lock()
	news := err != nil || f.err != nil
	f.err = err
	f.mu.Unlock()
	if news {
		f.publish(everyLane)
	}
}

// subscribe signals changes of a topic. Those that come before the last was received are one signal.
func (f *feed) subscribe(topic string) (changes <-chan struct{}, cancel func()) {
	signal := make(chan struct{}, 1)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.subscribers[signal] = topic
	return signal, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.subscribers, signal)
	}
}

func (f *feed) publish(changed string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for signal, topic := range f.subscribers {
		if topic == changed || topic == everyLane || changed == everyLane {
			select {
			case signal <- struct{}{}:
			default:
			}
		}
	}
}

const (
	// eventGap keeps a busy cluster from having a page fetched more than twice a second.
	eventGap = 500 * time.Millisecond
	// heartbeat keeps the ages on a page true, and a proxy from closing the stream.
	heartbeat = 30 * time.Second
)

// serveEvents tells a page when to fetch itself again. The events hold no data.
// The first comes at once, for whatever happened since the page was made.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) error {
	changes, cancel := s.lanes.subscribe(r.FormValue("topic"))
	defer cancel()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx in front of a wall display
	for sendEvent(w) {
		time.Sleep(eventGap)
		select {
		case <-changes:
		case <-time.After(heartbeat):
		case <-r.Context().Done():
			return nil
		}
	}
	return nil
}

func sendEvent(w http.ResponseWriter) (sent bool) {
	_, err := io.WriteString(w, "data: changed\n\n")
	return err == nil && http.NewResponseController(w).Flush() == nil
}
