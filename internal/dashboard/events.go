package dashboard

import (
	"io"
	"net/http"
	"time"
)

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
