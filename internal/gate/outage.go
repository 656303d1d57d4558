package gate

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// maxOutages in a row block the lane. With pauses that double, that takes 20 minutes at least.
	maxOutages       = 8
	firstOutagePause = 10 * time.Second
	// maxOutagePause keeps a forge with a wrong clock from parking the lane.
	maxOutagePause = 2 * time.Hour
)

// sitOut notes when to come back to a forge that was busy or down so many times in a
// row, or makes an obstacle of that.
func (d *decider) sitOut(p protocol.Problem, outages int32) protocol.Problem {
	if outages >= maxOutages {
		return protocol.Problem{Obstacle: "ForgeUnavailable", Message: fmt.Sprintf("the forge was busy or down %d times in a row: %s", outages, p.Message)}
	}
	asked := p.RetryAt.Sub(d.Now).Truncate(time.Second) + time.Second // the status keeps whole seconds
	d.books.NotBefore = new(metav1.NewTime(d.Now.Add(min(max(asked, firstOutagePause<<(outages-1)), maxOutagePause))))
	return p
}

// awaitsForge reports whether a step that may call the forge must wait for it.
func (d *decider) awaitsForge(step v1alpha1.Step) bool {
	at := d.books.NotBefore
	if at == nil || !d.Now.Before(at.Time) {
		d.books.NotBefore = nil
		return false
	}
	if !step.CallsHost() {
		return false
	}
	d.wait = wait{"AwaitingForge", "the forge, which is busy or down", "the forge is busy or down: trying again at " + at.UTC().Format(time.RFC3339)}
	if runs := last(d.status.History, 1); len(runs) > 0 && runs[0].Outcome == v1alpha1.OutcomeError {
		d.wait.message += ": " + runs[0].Message
	}
	d.out.Recheck = at.Time
	return true
}
