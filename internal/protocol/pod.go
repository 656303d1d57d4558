package protocol

import "strings"

// TaskVariable holds the encoded Task in a trusted container's environment.
const TaskVariable = "LANEKEEPER_TASK"

// The runner's commands, each of which is one container.
const (
	// CommandStage fills the shared volume before the others start.
	CommandStage = "stage"
	// CommandRun does the task. In a sandboxed pod, it is the warden.
	CommandRun = "run"
	// CommandExecute is the first process of an untrusted container.
	// Its argument is the container's position in Task.Images.
	CommandExecute = "execute"
)

// The runner's commands that other programs in a pod call.
const (
	CommandHarness  = "harness"
	CommandCheckout = "checkout"
	CommandCoach    = "coach"
	CommandTunnel   = "tunnel"
)

// CapturePosition takes the place of a position for the executor of the capture container.
const CapturePosition = "capture"

// The harnesses, as the contract names them.
const (
	HarnessClaudeCode = "ClaudeCode"
	HarnessCodex      = "Codex"
	HarnessCline      = "Cline"
	HarnessCustom     = "Custom"
)

// ManagedDirs are where a harness reads configuration that a repository cannot
// override. Each is mounted read-only in the sandbox, from the same path below SharedDir.
var ManagedDirs = map[string]string{
	HarnessClaudeCode: "/etc/claude-code",
	HarnessCodex:      "/etc/codex",
	// Cline runs hooks in the order of their paths, and the last one has the last
	// word. So this must sort after WorkspaceDir.
	HarnessCline: "/z-cline",
}

// WardenAddress is the agent's door, on the pod's loopback.
const WardenAddress = "127.0.0.1:47100"

// What the warden serves there.
const (
	// ModelURL takes the place of ResolvedModel.BaseURL.
	ModelURL  = "http://" + WardenAddress + ModelPath
	ModelPath = "/model"
	MCPURL    = "http://" + WardenAddress + MCPPath
	MCPPath   = "/mcp"
)

// Paths in a lane's pods.
const (
	// ImageRunner is the runner in the operator's image.
	ImageRunner = "/usr/local/bin/lanekeeper-runner"
	// ImageSandbox is the smaller program for untrusted containers. It is copied to SharedRunner.
	ImageSandbox = "/usr/local/bin/lanekeeper-sandbox"

	// SharedDir is written by trusted containers, and read-only in the sandbox.
	SharedDir = "/lanekeeper"
	// ObjectsDir holds the git objects, which the sandbox borrows.
	ObjectsDir   = SharedDir + "/objects"
	SharedRunner = SharedDir + "/runner"
	// StagedFile tells the other containers what ObjectsDir holds.
	StagedFile = SharedDir + "/staged.json"
	// SystemGitConfig is mounted in the sandbox, from the same path below SharedDir, if Task.LocksPaths.
	SystemGitConfig = "/etc/gitconfig"

	// WorkspaceDir is the checkout. It is a mount point, so that untrusted code
	// cannot swap it for a link to something of the warden's.
	WorkspaceDir = "/workspace"
	// WorkspaceSubPath is the directory in the workspace's volume that is mounted
	// there. The staging container sees the whole volume, at StageDir.
	WorkspaceSubPath = "checkout"
	StageDir         = "/stage"

	// HomeDir is the sandbox's own.
	HomeDir = "/home/lane"

	PromptFile        = SharedDir + "/prompt.md"
	ReportFile        = HomeDir + "/report.md"
	CommitMessageFile = HomeDir + "/commit-message.txt"
	QuestionFile      = HomeDir + "/question.md"

	// TokenFile and the Secrets' directories exist in trusted containers only.
	TokenFile           = "/var/run/lanekeeper/gateway/token"
	GitSecretDir        = "/var/run/lanekeeper/git"
	DirectivesSecretDir = "/var/run/lanekeeper/directives"
	ForgeSecretDir      = "/var/run/lanekeeper/forge"
	SigningSecretDir    = "/var/run/lanekeeper/signing"
	SecretsDir          = "/var/run/lanekeeper/secrets"

	// TerminationFile is Kubernetes' default.
	TerminationFile = "/dev/termination-log"
)

// ExecutorSocket is where the sandbox container at a position finds the warden.
func ExecutorSocket(position string) string { return SharedDir + "/executor-" + position + ".sock" }

// logsDir holds logs for the agent to read.
const logsDir = SharedDir + "/logs/"

// LogFile is where the agent finds the log of a requirement that failed in verification.
// No check's name holds a dot, so no two requirements share a file.
func LogFile(requirement string) string {
	return logsDir + strings.ReplaceAll(requirement, "/", ".") + ".log"
}

// FeedbackLogFile is where it finds the log of a check that failed beside it.
func FeedbackLogFile(check string) string { return logsDir + "feedback/" + check + ".log" }
