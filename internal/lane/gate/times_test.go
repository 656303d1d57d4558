package gate_test

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// checkTimes holds that a phase and a wait are dated from the write that began them.
func (w *world) checkTimes(old v1alpha1.LaneStatus) {
	w.t.Helper()
	status := w.status()
	was, is := old, status
	if status.Phase != old.Phase {
		w.require(is.PhaseSince != nil && is.PhaseSince.Time.Equal(w.now), "the lane became %s at %s, not %v", status.Phase, w.now, is.PhaseSince)
	} else if is.Sequence >= was.Sequence { // or it is a copy that starts afresh
		w.require(is.PhaseSince.Equal(was.PhaseSince), "the lane has been %s since %v, not %v", status.Phase, was.PhaseSince, is.PhaseSince)
	}
	switch wait := status.Wait(); wait {
	case "":
		w.require(is.WaitSince == nil, "a wait that is over is dated %v", is.WaitSince)
	case old.Wait():
		w.require(is.WaitSince.Equal(was.WaitSince), "the wait for %s began at %v, not %v", wait, was.WaitSince, is.WaitSince)
	default:
		w.require(is.WaitSince != nil && is.WaitSince.Time.Equal(w.now), "the wait for %s began at %s, not %v", wait, w.now, is.WaitSince)
	}
}
