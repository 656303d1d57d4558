package audit

import (
	"encoding/json"
	"fmt"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// Peek returns the record in an envelope without verifying it. It is for the gateway's own store.
func Peek(data []byte) (*Record, error) {
	var (
		envelope  dsse.Envelope
		statement Statement
		payload   []byte
	)
	err := json.Unmarshal(data, &envelope)
	if err == nil {
		payload, err = envelope.DecodeB64Payload()
	}
	if err == nil {
		err = json.Unmarshal(payload, &statement)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the stored record: %w", err)
	}
	if statement.PredicateType != PredicateType {
		return nil, fmt.Errorf("the stored record is a %.80q, and this release reads %s", statement.PredicateType, PredicateType)
	}
	return &statement.Predicate, nil
}
