package audit

import (
	"encoding/json"
	"fmt"

	ssl "github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// Peek returns the record in an envelope without verifying it. It is for the gateway's own store.
func Peek(data []byte) (*Record, error) {
	var (
		envelope  ssl.Envelope
		statement *Statement
		payload   []byte
	)
	err := json.Unmarshal(data, &envelope)
	if err == nil {
		payload, err = envelope.DecodeB64Payload()
	}
	if err == nil {
		statement, err = decode(payload)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the stored record: %w", err)
	}
	return &statement.Predicate, nil
}
