package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Step is the job of one pod. It is no enum, so that an operator can be newer than its CRDs.
// +kubebuilder:validation:MaxLength=16
type Step string

// The steps that clients tell apart.
const (
	StepPrepare Step = "prepare"
	StepAgent   Step = "agent"
	StepVerify  Step = "verify"
	StepPublish Step = "publish"
	// StepPlan and StepDiagnose run the agent, and keep only its answer.
	StepPlan     Step = "plan"
	StepDiagnose Step = "diagnose"
	// StepBaseline runs a trial: one check on the base, or on the base and the change mixed, or with held-out tests.
	StepBaseline Step = "baseline"
	// StepReview runs one member of the committee, and keeps only its answer.
	StepReview Step = "review"
	// StepStatus sets a commit status on the forge, and pushes nothing.
	StepStatus Step = "status"
	// StepFollow reads the lane's open pull request, and brings its status, body and comment up to date.
	StepFollow Step = "follow"
	// StepMerge merges it.
	StepMerge Step = "merge"
	// StepProbe replaces every step after prepare, in a probe lane.
	StepProbe Step = "probe"
)

// RunsAgent reports whether the step's pod runs the lane's own agent.
func (s Step) RunsAgent() bool { return s == StepAgent || s == StepPlan || s == StepDiagnose }

// RunsAnyAgent reports whether the step's pod runs the lane's agent or a reviewer.
func (s Step) RunsAnyAgent() bool { return s.RunsAgent() || s == StepReview }

// Outcome is how a run ended. Whether the work passed is recorded in Evidence.
// +kubebuilder:validation:Enum=Completed;Failed;Interrupted;Died;Error
type Outcome string

const (
	// OutcomeCompleted means that the run produced its result.
	OutcomeCompleted Outcome = "Completed"
	// OutcomeFailed means that the agent left something that cannot be a revision.
	OutcomeFailed Outcome = "Failed"
	// OutcomeInterrupted means that a budget or a person stopped the run.
	OutcomeInterrupted Outcome = "Interrupted"
	// OutcomeDied means that the agent was killed or crashed before it had finished. Its
	// work is kept for the next run, and is not judged. It costs no attempt.
	OutcomeDied Outcome = "Died"
	// OutcomeError means that the run ended without a result. It does not count as an attempt.
	OutcomeError Outcome = "Error"
)

// Run is one pod of a lane.
type Run struct {
	// Sequence was reserved for the run before its pod was created.
	Sequence int32 `json:"sequence"`

	// Step is the pod's job: prepare, plan, agent, diagnose, verify, baseline, review, publish,
	// status, follow, merge or probe. A later release may add to these.
	Step Step `json:"step"`

	// Member of the committee that a review run is for.
	// +optional
	Member Name `json:"member,omitempty"`

	// Check that a baseline run is for.
	// +optional
	Check Name `json:"check,omitempty"`

	// Attempt is the attempt that the run belongs to.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`

	// Pod is the pod's name.
	// +kubebuilder:validation:MaxLength=63
	Pod string `json:"pod"`

	// PodUID is set once the pod has been seen, so that it is never created twice.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=36
	// +optional
	PodUID types.UID `json:"podUID,omitempty"`

	// Definition is a digest of the request that a plan is made for.
	// +optional
	Definition Digest `json:"definition,omitempty"`

	// StartTime is when the run was reserved.
	StartTime metav1.Time `json:"startTime"`

	// Activity is what the run has added to the lane's totals so far. It is dropped when the run ends.
	// +optional
	Activity Activity `json:"activity,omitzero"`

	// EndTime is when its outcome was recorded.
	// +optional
	EndTime *metav1.Time `json:"endTime,omitempty"`

	// Outcome is how the run ended. Whether the work passed is recorded in Evidence.
	// +optional
	Outcome Outcome `json:"outcome,omitempty"`

	// Reason is CheckFailed for a run that found a failure.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Reason string `json:"reason,omitempty"`

	// Question is what the agent stopped to ask.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Question string `json:"question,omitempty"`

	// Message describes the outcome in a sentence.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Message string `json:"message,omitempty"`

	// Revision is the one that the run made or judged.
	// +kubebuilder:validation:MaxLength=32
	// +optional
	Revision string `json:"revision,omitempty"`

	// BaseCommit is the revision's base commit, if this run made the revision.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	BaseCommit string `json:"baseCommit,omitempty"`

	// Diff is the revision as a patch against baseCommit, if this run made it.
	// +optional
	Diff *Artifact `json:"diff,omitempty"`

	// Images lists the images that the pod ran, if the pod still existed when the run ended.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Images []ResolvedImage `json:"images,omitempty"`

	// Prompt is the full prompt that the agent started with.
	// +optional
	Prompt *Artifact `json:"prompt,omitempty"`

	// Log is the agent's transcript.
	// +optional
	Log *Artifact `json:"log,omitempty"`

	// Report is the agent's own description of its work. It is not evidence that the work passed.
	// +optional
	Report *Artifact `json:"report,omitempty"`
}

// UnderWay points to the runs that have not ended: the one in Run, or those in Reviews.
func (s *LaneStatus) UnderWay() []*Run {
	var runs []*Run
	if s.Run != nil {
		runs = append(runs, s.Run)
	}
	for i := range s.Reviews {
		runs = append(runs, &s.Reviews[i])
	}
	return runs
}

// RunIn finds the run under way whose pod has this name. It is nil if there is none.
func (s *LaneStatus) RunIn(pod string) *Run {
	for _, run := range s.UnderWay() {
		if run.Pod == pod {
			return run
		}
	}
	return nil
}
