package gate_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func same[T any](t tester, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (w *world) condition(kind string) metav1.Condition {
	w.t.Helper()
	c := meta.FindStatusCondition(w.status().Conditions, kind)
	if c == nil {
		w.t.Fatalf("the lane has no condition %s", kind)
		return metav1.Condition{}
	}
	return *c
}

func (w *world) requirement(name string) v1alpha1.Requirement {
	w.t.Helper()
	i := slices.IndexFunc(w.status().Requirements, func(r v1alpha1.Requirement) bool { return r.Name == name })
	w.require(i >= 0, "the lane has no requirement %s", name)
	return w.status().Requirements[i]
}

// wantWhy asserts some parts of why a requirement applies, or does not.
func (w *world) wantWhy(name string, parts ...string) *world {
	w.t.Helper()
	return w.contains("the reason for "+name, w.requirement(name).Why, parts)
}

// wantTrailers asserts some lines of the commit that is being pushed.
func (w *world) wantTrailers(lines ...string) *world {
	w.t.Helper()
	for _, line := range lines {
		w.contains("the trailers", w.running(v1alpha1.StepPublish).Task.Publish.Trailers, []string{"\n" + line + "\n"})
	}
	return w
}

func (w *world) wantVerified(status metav1.ConditionStatus, reason string) *world {
	w.t.Helper()
	c := w.condition(v1alpha1.ConditionVerified)
	same(w.t, "Verified", []string{string(status), reason}, []string{string(c.Status), c.Reason})
	return w
}

func (w *world) newest(check string) v1alpha1.Evidence {
	w.t.Helper()
	for _, e := range slices.Backward(w.evidence) {
		if e.Spec.Check == check {
			return e
		}
	}
	w.t.Fatalf("there is no Evidence for %s", check)
	return v1alpha1.Evidence{}
}

// want asserts the phase, its reason, and some parts of its message.
func (w *world) want(phase v1alpha1.Phase, reason string, parts ...string) *world {
	w.t.Helper()
	c := w.condition(v1alpha1.ConditionSucceeded)
	if w.status().Phase != phase || c.Reason != reason {
		w.t.Fatalf("the lane is %s (%s: %s), want %s (%s)", w.status().Phase, c.Reason, c.Message, phase, reason)
	}
	return w.contains("the message", c.Message, parts)
}

// wantStates asserts the state of each requirement, given as "NAME=STATE".
func (w *world) wantStates(states ...string) *world {
	w.t.Helper()
	var got []string
	for _, r := range w.status().Requirements {
		if state := fmt.Sprintf("%s=%s", r.Name, r.State); slices.ContainsFunc(states, func(s string) bool { return strings.HasPrefix(s, r.Name+"=") }) {
			got = append(got, state)
		}
	}
	same(w.t, "requirements", states, got)
	return w
}

// wantChecks asserts which of the contract's checks the verify pod under way was given.
func (w *world) wantChecks(names ...string) *world {
	w.t.Helper()
	var got []string
	for _, c := range w.running(v1alpha1.StepVerify).Task.Verify.Checks {
		if !strings.HasPrefix(c.Name, "scan/") {
			got = append(got, c.Name)
		}
	}
	same(w.t, "the task's checks", names, got)
	return w
}

// wantRuns asserts how often a check's command has really run.
func (w *world) wantRuns(check string, n int) *world {
	w.t.Helper()
	same(w.t, "runs of "+check, n, len(slices.DeleteFunc(slices.Clone(w.truth.runs), func(e execution) bool { return e.name != check })))
	return w
}

// wantAttempt asserts the number of the attempt under way, and some parts of its prompt.
func (w *world) wantAttempt(n int32, parts ...string) *world {
	w.t.Helper()
	task := w.running(v1alpha1.StepAgent).Task.Agent
	same(w.t, "attempt", [2]int32{n, n}, [2]int32{task.Attempt, w.status().Attempts})
	return w.contains("the prompt", task.Prompt, parts)
}

func (w *world) wantNoPod() *world {
	w.t.Helper()
	same(w.t, "pods", 0, len(w.pods))
	return w
}

func (w *world) contains(what, text string, parts []string) *world {
	w.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.t.Fatalf("%s lacks %q:\n%s", what, part, text)
		}
	}
	return w
}
