package dashboard

import "net/http"

func (s *Server) serveBoard(w http.ResponseWriter, _ *http.Request) error {
	lanes, _, err := s.lanes.snapshot()
	if err != nil {
		return err
	}
	return s.render(w, page{Template: "board", View: lanes, Title: "Lanes", Section: "board", Live: everyLane})
}
