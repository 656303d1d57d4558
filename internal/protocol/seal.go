package protocol

import "time"

// The calls that lead to a lane's audit record. Neither has a body.
const (
	// CallCopy has the gateway copy what the record will need.
	CallCopy = "copy"
	// CallSeal has it store the record, and is answered with a Receipt.
	CallSeal = "seal"
)

// SealingPath is the URL path of one of those calls. It has the UID, because the lane may be gone.
func (l Lane) SealingPath(call string) string { return l.path("sealing", l.UID+"/"+call) }

// Receipt tells of a stored record.
type Receipt struct {
	// Digest is that of the envelope.
	Digest string    `json:"digest"`
	Time   time.Time `json:"time"`
	// Decisions counts the ledger's entries in it.
	Decisions int32 `json:"decisions"`
}
