package audit

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"

	ssl "github.com/secure-systems-lab/go-securesystemslib/dsse"
	strictjson "sigs.k8s.io/json"

	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
)

// MaxSize bounds an envelope, in bytes.
const MaxSize = 64 << 20

// Seal returns the statement in a signed DSSE envelope.
func Seal(s *Statement, key ed25519.PrivateKey) ([]byte, error) {
	payload, err := json.Marshal(s)
	if err != nil {
		return nil, fmt.Errorf("encoding the record: %w", err)
	}
	envelope, err := dsse.Sign(PayloadType, payload, key)
	if err != nil {
		return nil, fmt.Errorf("signing the record: %w", err)
	}
	return json.Marshal(envelope)
}

// Verify returns the statement in an envelope that one of the keys signed, and that key's ID.
func Verify(data []byte, keys []ed25519.PublicKey) (s *Statement, keyID string, err error) {
	// Given both "payload" and "Payload", encoding/json would verify one while jq shows the other.
	var envelope ssl.Envelope
	complaints, err := strictjson.UnmarshalStrict(data, &envelope)
	if err := errors.Join(append(complaints, err)...); err != nil {
		return nil, "", fmt.Errorf("the record is not a DSSE envelope: %w", err)
	}
	if envelope.PayloadType != PayloadType {
		return nil, "", fmt.Errorf("the envelope holds %.80q, not an in-toto statement", envelope.PayloadType)
	}
	payload, keyID, err := dsse.Verify(&envelope, keys)
	if err != nil {
		return nil, "", fmt.Errorf("the record's %w", err)
	}
	if s, err = decode(payload); err != nil {
		return nil, "", err
	}
	return s, keyID, nil
}

func decode(payload []byte) (*Statement, error) {
	s := &Statement{}
	err := json.Unmarshal(payload, s)
	// A field of another version may have another type, and the version is then the better thing to report.
	if s.Type != StatementType || s.PredicateType != PredicateType && s.PredicateType != predicateV1 {
		return nil, fmt.Errorf("the statement is a %.80q and this program reads %s: use the release that sealed it", s.PredicateType, PredicateType)
	}
	if err == nil && s.PredicateType == predicateV1 {
		err = s.Predicate.completeV1(payload)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the record: %w", err)
	}
	return s, nil
}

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
