package protocol

import "strings"

// logsDir holds logs for the agent to read.
const logsDir = SharedDir + "/logs/"

// LogFile is where the agent finds the log of a requirement that failed in verification.
// No check's name holds a dot, so no two requirements share a file.
func LogFile(requirement string) string {
	return logsDir + strings.ReplaceAll(requirement, "/", ".") + ".log"
}

// FeedbackLogFile is where it finds the log of a check that failed beside it.
func FeedbackLogFile(check string) string { return logsDir + "feedback/" + check + ".log" }
