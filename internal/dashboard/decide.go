package dashboard

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// serveDecision records a decision about the lane as it was seen, or shows why it did not.
func (s *Server) serveDecision(w http.ResponseWriter, r *http.Request) error {
	seen, err := seenIn(r)
	if err != nil {
		return err
	}
	offer := view.Offer{Kind: decisions.Kind(r.PostFormValue("kind")), Role: r.PostFormValue("role")}
	words, known := wordings[offer.Kind]
	if !known {
		return badRequest("The dashboard can sign off, reject, retry and cancel.")
	}
	client, lane, err := s.laneOf(r)
	if err != nil {
		return err
	}
	note := typed(r.PostFormValue("note"))
	decision := laneclient.Decision{Kind: offer.Kind, Subject: offer.Role, Note: cmp.Or(note, words.fallback)}
	decided, _, err := client.DecideIf(r.Context(), lane.Name, decision, func(now *v1alpha1.AgentLane) error {
		lane = now
		return laneview.Holds(offer, seen, now)
	})
	if err != nil {
		why := refusalOf(err, offer)
		head := s.headOf(r, client, lane, seen, "overview")
		head.Decisions.refuse(offer, note, why)
		return s.renderOverview(r.Context(), w, head, why.Status)
	}
	record, _ := decisions.Of(decided) // DecideIf has found the decision in it
	return s.redirect(w, r, fmt.Sprintf("%s?%s&decision=%d", laneRoute(lane.Namespace, lane.Name), seenQuery(seen), len(record.Entries)))
}

func refusalOf(err error, offer view.Offer) *problem {
	if errors.Is(err, laneclient.ErrMovedOn) {
		return &problem{Status: http.StatusConflict, Title: "Nothing was recorded", Advice: sentence(err.Error())}
	}
	if reasons := refusal.Of(err); reasons != nil {
		return &problem{Status: http.StatusForbidden, Title: "Admission refused this, and nothing was recorded", Advice: inWords(reasons, offer)}
	}
	return problemOf(err)
}

// inWords drops the annotation's key from admission's reasons, since the user filled in a form.
func inWords(reasons refusal.Causes, offer view.Offer) string {
	key := decisions.Entry{Kind: offer.Kind, Subject: offer.Role}.Source()
	for i := range reasons {
		if reasons[i].Field == key {
			reasons[i].Field = ""
		}
	}
	return text.Printable(reasons.Error())
}

// sentence takes an error of our own, which starts with a plain word.
func sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] + "." }
