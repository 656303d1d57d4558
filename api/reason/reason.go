// Package reason holds the reasons of the API's conditions. Programs may rely on them; messages are for people.
// It imports nothing, so that the programs in a lane's pods can use it too.
package reason

// In progress.
//
// A lane that can move on by itself has the condition Reconciling, with one of these reasons.
const (
	// Preparing means that the base commit is being fetched.
	Preparing = "Preparing"
	// Probing means that a probe lane is trying its contract.
	Probing = "Probing"
	// PlanRunning means that the agent is making a plan.
	PlanRunning = "PlanRunning"
	// AgentRunning means that an attempt is under way.
	AgentRunning = "AgentRunning"
	// Diagnosing means that the agent is looking for why its last attempt made no progress.
	Diagnosing = "Diagnosing"
	// ChecksRunning means that policy and the checks are running.
	ChecksRunning = "ChecksRunning"
	// BaselineRunning means that a check is running on the base, with the base's tests, or with held-out tests.
	BaselineRunning = "BaselineRunning"
	// CommitteeReviewing means that agents are reviewing the change.
	CommitteeReviewing = "CommitteeReviewing"
	// Pushing means that the change is being published.
	Pushing = "Pushing"
	// SettingStatus means that the commit status is being set.
	SettingStatus = "SettingStatus"
	// UpdatingPullRequest means that the pull request is being read, and brought up to date.
	UpdatingPullRequest = "UpdatingPullRequest"
	// Merging means that Lanekeeper is merging the pull request.
	Merging = "Merging"
	// PodWaiting means that a pod waits for a node, an image or room in a ResourceQuota. The wait for a quota has no deadline, and uses no budget.
	PodWaiting = "PodWaiting"
	// BackingOff means that a run ended without a result, and will be tried again.
	BackingOff = "BackingOff"
	// AwaitingForge means that the forge is busy or down. The pod tries for 20 seconds. The lane then waits as long as
	// the forge asked, up to 2 hours, and at least for a pause that doubles from 10 seconds.
	AwaitingForge = "AwaitingForge"
	// AwaitingExternalCheck means that another system has yet to attest a check.
	AwaitingExternalCheck = "AwaitingExternalCheck"
	// AwaitingSignOff means that a person has yet to sign off.
	AwaitingSignOff = "AwaitingSignOff"
	// AwaitingMerge means that every requirement is met, and the pull request has yet to be merged.
	AwaitingMerge = "AwaitingMerge"
	// AwaitingDependency means that a lane in spec.dependsOn has yet to succeed.
	AwaitingDependency = "AwaitingDependency"
	// DependencyMissing means that a lane in spec.dependsOn does not exist.
	DependencyMissing = "DependencyMissing"
	// Queued means that pace.maxActive lanes are running.
	Queued = "Queued"
	// ReviewQueueFull means that pace.maxAwaitingReview lanes wait for review.
	ReviewQueueFull = "ReviewQueueFull"
	// ScopeOverlaps means that an earlier lane with an overlapping scope is open.
	ScopeOverlaps = "ScopeOverlaps"
	// DailyCostReached means that pace.dailyCost is spent for today.
	DailyCostReached = "DailyCostReached"
	// DailyCostReserved means that what is left of pace.dailyCost is set aside for other lanes.
	DailyCostReserved = "DailyCostReserved"
	// Suspended means that spec.suspend is set.
	Suspended = "Suspended"
	// EvidenceRefused means that a quota or an admission policy refuses the lane's Evidence.
	EvidenceRefused = "EvidenceRefused"
	// UnknownBookkeeping means that a later release wrote the status, and this one cannot read it.
	UnknownBookkeeping = "UnknownBookkeeping"
	// Probed means that a probe lane has found nothing wrong.
	Probed = "Probed"
)

// Blocked by the budget.
//
// A Blocked lane has its reason in the condition Stalled. For these reasons it keeps its work so far,
// and continues after a retry or with a larger budget.
const (
	// AttemptsExhausted means that budget.attempts is used up.
	AttemptsExhausted = "AttemptsExhausted"
	// TimeExhausted means that budget.timeout is used up.
	TimeExhausted = "TimeExhausted"
	// RequestsExhausted means that budget.requests is used up.
	RequestsExhausted = "RequestsExhausted"
	// TokensExhausted means that budget.tokens is used up.
	TokensExhausted = "TokensExhausted"
	// CostExhausted means that budget.cost is used up.
	CostExhausted = "CostExhausted"
)

// Blocked until a retry.
//
// The lane starts no further attempt until a person retries it, or does what the reason names.
const (
	// BrokenOnBase means that a check fails in the same way on the base commit. Repair the base and rebase,
	// or list the check in spec.fixes.
	BrokenOnBase = "BrokenOnBase"
	// HeldOutTestsFail means that a check's held-out tests have failed more often than the agent may hear of
	// (heldOut.failures). Read the check's log, and guide the agent with a retry.
	HeldOutTestsFail = "HeldOutTestsFail"
	// BuildFails means that a required build fails on the pull request, and the agent may not try again
	// (forge.buildRepairs). The lane also continues if the build passes.
	BuildFails = "BuildFails"
	// RepeatedFailure means that the same failure came back after a diagnosis.
	RepeatedFailure = "RepeatedFailure"
	// NothingChanged means that the agent changed nothing, even after a diagnosis.
	NothingChanged = "NothingChanged"
	// AgentAsked means that the agent has a question. Amending the lane also answers it.
	AgentAsked = "AgentAsked"
	// LedgerFull means that the lane can record no more of its pull request's reviews. Cancel it, and continue it with a new one.
	LedgerFull = "LedgerFull"
	// Restored means that the lane is a copy, as from a backup.
	Restored = "Restored"
)

// Blocked until the cause is removed.
//
// The lane then continues by itself.
const (
	// NoContract means that no contract lists the lane's repository, or several do.
	NoContract = "NoContract"
	// ContractMissing means that a contract that applied to the lane no longer does. Restore it.
	ContractMissing = "ContractMissing"
	// PolicyNotSigned means that a contract does not satisfy the pinned keys, or one that they require is missing. Sign or restore it.
	PolicyNotSigned = "PolicyNotSigned"
	// PolicyInvalid means that a stored contract has a rule, a pattern or a package name that admission would refuse. Correct it.
	PolicyInvalid = "PolicyInvalid"
	// UnknownAgent means that the contract has no agent of the name in spec.agent.
	UnknownAgent = "UnknownAgent"
	// UnknownScenario means that the contract has no scenario of the name in spec.scenario.
	UnknownScenario = "UnknownScenario"
	// NoChecks means that the contract has no checks.
	NoChecks = "NoChecks"
	// TooManyContracts means that more than 256 contracts apply.
	TooManyContracts = "TooManyContracts"
	// TooManyRoles means that the contracts name more than 256 roles.
	TooManyRoles = "TooManyRoles"
	// CoverageNotMeasured means that policy needs coverage, and no check reports it or the base leaves no report.
	// For the base, repair it and rebase, list the check in spec.fixes, or verify again.
	CoverageNotMeasured = "CoverageNotMeasured"
	// DependencyFailed means that a lane in spec.dependsOn failed or was cancelled. Create it again, or change spec.dependsOn.
	DependencyFailed = "DependencyFailed"
	// DependencyCycle means that lanes depend on each other. Change spec.dependsOn.
	DependencyCycle = "DependencyCycle"
	// CannotContinue means that the lane cannot start from an earlier lane's work. Cancel it, and create another.
	CannotContinue = "CannotContinue"
	// ExternalCheckOverdue means that no system has attested an external check in time. The lane continues when the check's Evidence arrives.
	ExternalCheckOverdue = "ExternalCheckOverdue"
)

// Blocked by a run that could not do its work.
//
// Remove the cause. The lane tries again after a retry, a change of its spec or any change of its contracts.
// A rebase does the same, unless the agent had called its model or kept dying.
const (
	// GitCredentialsInvalid means that git's Secret is missing or lacks a key.
	GitCredentialsInvalid = "GitCredentialsInvalid"
	// GitAccessRefused means that the git host refused the credentials.
	GitAccessRefused = "GitAccessRefused"
	// GitUnreachable means that the gateway or the upstream proxy refused the git host's address.
	GitUnreachable = "GitUnreachable"
	// HeldOutTestsMissing means that heldOut.ref does not exist, or heldOut.paths matches no file.
	HeldOutTestsMissing = "HeldOutTestsMissing"
	// HeldOutTestsVisible means that the agent could read a held-out file in its checkout or its history.
	// Narrow heldOut.paths, or set spec.checkout.depth if only the history has it.
	HeldOutTestsVisible = "HeldOutTestsVisible"
	// RefNotFound means that spec.ref or spec.head does not exist.
	RefNotFound = "RefNotFound"
	// UnrelatedHead means that spec.head shares no history with spec.ref.
	UnrelatedHead = "UnrelatedHead"
	// DependenciesConflict means that the dependencies' changes do not merge.
	DependenciesConflict = "DependenciesConflict"
	// RepositoryTooLarge means that the base is past the size limit.
	RepositoryTooLarge = "RepositoryTooLarge"
	// ChangeTooLarge means that the change is past the size limit.
	ChangeTooLarge = "ChangeTooLarge"
	// BranchExists means that the lane's branch exists already, and is never overwritten.
	BranchExists = "BranchExists"
	// BranchMoved means that the branch that the lane continues has moved. Cancel the lane and create another.
	BranchMoved = "BranchMoved"
	// BaseRewritten means that the base is no longer in its branch, as after a force-push. Rebase the lane.
	BaseRewritten = "BaseRewritten"
	// LFSUnavailable means that the host does not serve or take the change's Git LFS files.
	LFSUnavailable = "LFSUnavailable"
	// PushRejected means that the git host refused the push.
	PushRejected = "PushRejected"
	// WorkflowsPermissionMissing means that the change or its scope is in .github/workflows, which GitHub does not let the credentials push.
	WorkflowsPermissionMissing = "WorkflowsPermissionMissing"
	// SigningKeyInvalid means that the key that signs commits cannot be used.
	SigningKeyInvalid = "SigningKeyInvalid"
	// ForgeUnavailable means that the forge was busy or down eight times in a row.
	ForgeUnavailable = "ForgeUnavailable"
	// ForgeUnreachable means that the gateway or the upstream proxy refused the forge's address, or its certificate is not trusted.
	ForgeUnreachable = "ForgeUnreachable"
	// ForgeRefused means that the forge does not know the repository, or refused the request.
	ForgeRefused = "ForgeRefused"
	// ForgeAccessRefused means that the forge refused the credentials, or they lack a permission.
	ForgeAccessRefused = "ForgeAccessRefused"
	// ForgeCredentialsInvalid means that the forge's Secret is missing or lacks a key.
	ForgeCredentialsInvalid = "ForgeCredentialsInvalid"
	// ImagePullFailed means that an image could not be pulled for a minute.
	ImagePullFailed = "ImagePullFailed"
	// Unschedulable means that a pod found no node for 30 minutes.
	Unschedulable = "Unschedulable"
	// PodRefused means that the API server refused a pod.
	PodRefused = "PodRefused"
	// NetworkPolicyNotEnforced means that the sandbox could reach more than the gateway, so nothing untrusted ran.
	NetworkPolicyNotEnforced = "NetworkPolicyNotEnforced"
	// NetworkSettingsInvalid means that the installation's network Secret cannot be used.
	NetworkSettingsInvalid = "NetworkSettingsInvalid"
	// RegistryCredentialsInvalid means that a package registry's Secret cannot be used.
	RegistryCredentialsInvalid = "RegistryCredentialsInvalid"
	// ServiceUnavailable means that a check's service did not start or answer.
	ServiceUnavailable = "ServiceUnavailable"
	// SetupChangesFiles means that setup changed a tracked file.
	SetupChangesFiles = "SetupChangesFiles"
	// ScanInvalid means that a pattern in spec.scan is not valid.
	ScanInvalid = "ScanInvalid"
	// IssueDenied means that the linked issue orders a forbidden change. Edit the issue and retry, or set spec.context.issue.text.
	IssueDenied = "IssueDenied"
	// AgentNotStarted means that the agent's program is not in its image.
	AgentNotStarted = "AgentNotStarted"
	// AgentKeepsDying means that the agent died three times in a row.
	AgentKeepsDying = "AgentKeepsDying"
	// ModelAccessRefused means that the model's key is missing, or the provider answered with 401, 402, 403,
	// no credit, an unknown model or a redirect. The message quotes the provider.
	ModelAccessRefused = "ModelAccessRefused"
	// ModelUnreachable means that the gateway or the upstream proxy refused the model's address.
	ModelUnreachable = "ModelUnreachable"
	// RepeatedErrors means that three runs in a row ended without a result.
	RepeatedErrors = "RepeatedErrors"
	// ProbeFailed means that a run of a probe lane ended without a result.
	ProbeFailed = "ProbeFailed"
)

// Ended.
//
// The condition Succeeded of a lane that has ended has one of these reasons.
const (
	// Published means that the change was pushed.
	Published = "Published"
	// Merged means that the pull request was merged at a commit that had met every requirement.
	Merged = "Merged"
	// MergedUnverified means that someone merged it without a green gate, or into another branch. The lane's record does not pass.
	MergedUnverified = "MergedUnverified"
	// Verified means that a lane that only verifies has met every requirement.
	Verified = "Verified"
	// Reported means that a read-only lane has its report.
	Reported = "Reported"
	// NotPublished means that a scratch lane has passed policy.
	NotPublished = "NotPublished"
	// Unchanged means that there was nothing to change, and spec.ifUnchanged accepts that.
	Unchanged = "Unchanged"
	// RequirementFailed means that something failed that no agent can repair.
	RequirementFailed = "RequirementFailed"
	// LedgerUnreadable means that the lane's record of decisions is missing or damaged.
	LedgerUnreadable = "LedgerUnreadable"
	// Cancelled means that a person cancelled the lane.
	Cancelled = "Cancelled"
	// PullRequestClosed means that the lane was cancelled because its pull request was closed.
	PullRequestClosed = "PullRequestClosed"
	// Deleted means that the lane was deleted before it had ended.
	Deleted = "Deleted"
)

// Verified and Probed.
//
// These two conditions can also have the following reasons.
const (
	// NotVerified means that policy or a check has yet to pass for the current revision.
	NotVerified = "NotVerified"
	// CheckFailed means that policy or a check has failed.
	CheckFailed = "CheckFailed"
	// Bypassed means that policy and the checks are satisfied, but only because a person waived a check.
	Bypassed = "Bypassed"
	// OpenNetwork means that the probe passed, in a sandbox that was not isolated from the network.
	OpenNetwork = "OpenNetwork"
)

// Contracts.
//
// A contract's condition Ready has one of these reasons, or PolicyNotSigned.
const (
	// InForce means that lanes can use the contract.
	InForce = "InForce"
	// Invalid means that the contract has a fault that admission could not see.
	Invalid = "Invalid"
)
