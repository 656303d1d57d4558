package dashboard

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// wording is what the form for one kind of decision says.
type wording struct {
	Verb, Class, About, Label string
	// fallback is the note of one who leaves it empty.
	fallback  string
	NeedsNote bool
}

var wordings = map[decisions.Kind]wording{
	decisions.SignOff: {
		Verb: "Sign off", Class: "primary", Label: "Note for the record",
		About: "You approve exactly this revision. A new one, or a change of the spec, voids your sign-off.",
	},
	decisions.Reject: {
		Verb: "Reject", Class: "danger", Label: "What to change", NeedsNote: true,
		About: "This revision will not be published. If the lane has an agent, it reads your note and tries again.",
	},
	decisions.Retry: {
		Verb: "Retry", Class: "primary", Label: "Guidance for the agent, or your answer to it", fallback: laneclient.NoGuidance,
		About: "The lane goes on. If it needs a new budget it gets one, as often as the contract allows.",
	},
	decisions.Cancel: {
		Verb: "Cancel lane", Class: "danger", Label: "Reason", fallback: laneclient.NoReason,
		About: "The lane ends for good. Its Evidence and its record are kept.",
	},
}

// decisionForms is what a person can do about the lane that they opened.
type decisionForms struct {
	// Revision is the one that every form is bound to.
	Revision string
	// MovedOn says how the lane has changed since.
	MovedOn string
	// Open is set while the lane takes any decision.
	Open  bool
	Forms []decisionForm
	// Receipt and Refusal tell what came of the form that was just sent.
	Receipt *laneview.Event
	Refusal *problem
	Unsent  string
}

type decisionForm struct {
	view.Offer
	wording
	// Offered is set if the form has a button on the page.
	Offered bool
	// Obstacle is why it cannot be sent.
	Obstacle string
	Note     string
}

func decisionsOf(ctx context.Context, client *laneclient.Client, lane *v1alpha1.AgentLane, seen laneclient.Seen) decisionForms {
	d := decisionForms{Revision: seen.Revision, MovedOn: laneview.MovedOn(seen, lane), Open: len(view.Offers(lane)) > 0}
	for _, offer := range view.AllOffers(lane) {
		form := decisionForm{Offer: offer, wording: wordings[offer.Kind]}
		if err := laneview.Holds(offer, seen, lane); err != nil {
			form.Obstacle = sentence(err.Error())
		} else if form.Offered = true; offer.Kind == decisions.SignOff {
			// Nobody should read a whole change only to be told that they may not sign it.
			err := client.Try(ctx, lane, laneclient.Decision{Kind: offer.Kind, Subject: offer.Role})
			if reasons := refusal.Of(err); reasons != nil {
				form.Obstacle = inWords(reasons, offer)
			} else if apierrors.IsForbidden(err) {
				form.Obstacle = "Your roles let you read this lane, but not decide about it."
			}
		}
		d.Forms = append(d.Forms, form)
	}
	return d
}

// bar gives every sign-off that could be sent an obstacle.
func (d *decisionForms) bar(obstacle string) {
	for i, form := range d.Forms {
		if form.Kind == decisions.SignOff {
			d.Forms[i].Obstacle = cmp.Or(form.Obstacle, obstacle)
		}
	}
}

// refuse shows why a form was not accepted, and keeps its note.
func (d *decisionForms) refuse(offer view.Offer, note string, why *problem) {
	d.Refusal, d.Unsent = why, note
	if i := slices.IndexFunc(d.Forms, func(f decisionForm) bool { return f.Offer == offer }); i >= 0 {
		d.Forms[i].Note = note
	}
}

// receiptIn reads the decision that an address numbers from the ledger, so that no link can make one up.
func receiptIn(r *http.Request, lane *v1alpha1.AgentLane) *laneview.Event {
	record, _ := decisions.Of(lane) // an unreadable ledger holds nothing
	number, _ := strconv.Atoi(r.FormValue("decision"))
	if number < 1 || number > len(record.Entries) {
		return nil
	}
	return new(laneview.DecisionEvent(record, number-1))
}
