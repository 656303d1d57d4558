package v1alpha1

// Labels that the controller puts on Evidence and pods.
const (
	// LabelLane holds the name of the lane that the object belongs to.
	LabelLane = "lanekeeper.dev/lane"
	// LabelStep holds a pod's Step.
	LabelStep = "lanekeeper.dev/step"
	// LabelSandbox marks the pods that run untrusted code, for the NetworkPolicy.
	LabelSandbox = "lanekeeper.dev/sandbox"
)

// Annotations by which people decide about a lane.
const (
	// AnnotationSignOffPrefix is followed by a role. The value is "REVISION [note]".
	AnnotationSignOffPrefix = "signoff.lanekeeper.dev/"
	// AnnotationRejectPrefix is followed by a role. The value is "REVISION note".
	AnnotationRejectPrefix = "reject.lanekeeper.dev/"
	// AnnotationBypassPrefix is followed by a check. The value is "REVISION reason".
	AnnotationBypassPrefix = "bypass.lanekeeper.dev/"
	// AnnotationVerify runs policy and every check again on any new value.
	AnnotationVerify = "lanekeeper.dev/verify"
	// AnnotationRetry renews the budget on any new value, which guides the agent.
	AnnotationRetry = "lanekeeper.dev/retry"
	// AnnotationRebase moves the lane to its ref's current commit on any new value.
	AnnotationRebase = "lanekeeper.dev/rebase"
	// AnnotationCancel ends the lane. The value is the reason.
	AnnotationCancel = "lanekeeper.dev/cancel"
)

// AnnotationLedger is the record of decisions. Only the webhook writes it.
const AnnotationLedger = "lanekeeper.dev/ledger"

// AnnotationForgetPrefix, on a contract, is followed by the ID of a memory that
// the gateway is to delete from the contract's workspace.
const AnnotationForgetPrefix = "forget.lanekeeper.dev/"

// RoleMaintainer gives the sign-offs that no rule assigns to a role.
const RoleMaintainer = "maintainer"

// FieldLanePhase selects lanes by their phase.
const FieldLanePhase = "status.phase"

// FieldEvidenceLaneUID selects the Evidence of one lane.
const FieldEvidenceLaneUID = "spec.lane.uid"

// Condition types. Ready, Reconciling and Stalled follow kstatus.
const (
	// ConditionSucceeded is Unknown until the lane ends.
	ConditionSucceeded = "Succeeded"
	// ConditionVerified is True while policy and every check hold for the current revision.
	ConditionVerified = "Verified"
	// ConditionProbed is True once a probe lane has found nothing wrong.
	ConditionProbed = "Probed"
	// ConditionReady is True for a lane that succeeded, and for a contract that is usable.
	ConditionReady = "Ready"
	// ConditionReconciling is True while the lane can move on.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is True when the lane is Blocked, Failed or Cancelled.
	ConditionStalled = "Stalled"
)
