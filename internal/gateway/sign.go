package gateway

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"net/http"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var errOtherLane = &refusal{http.StatusForbidden, `the payload must be a JSON object whose "lane" has this lane's namespace, name and uid`}

func (m *service) sign(w http.ResponseWriter, r *http.Request, lane *v1alpha1.AgentLane) error {
	payload, err := readBody(w, r)
	if err != nil {
		return err
	}
	if !namesLane(payload, lane) {
		return errOtherLane
	}
	keys, err := m.keys(r.Context())
	if err != nil {
		return err
	}
	// The caller cannot choose the type, so what it gets signed never passes for an audit record.
	envelope, err := dsse.Sign(protocol.BundlePayloadType, payload, keys.Signing)
	if err != nil {
		return err
	}
	return writeJSON(w, envelope)
}

// subject is the lane that a payload is about.
type subject struct{ Namespace, Name, UID string }

// subjects collects every "lane" of an object, since parsers disagree on which of several counts.
type subjects []subject

func (s *subjects) UnmarshalJSON(data []byte) error {
	*s = append(*s, subject{})
	return json.Unmarshal(data, &(*s)[len(*s)-1])
}

func namesLane(payload []byte, lane *v1alpha1.AgentLane) bool {
	var named struct{ Lane subjects }
	return json.Unmarshal(payload, &named) == nil && len(named.Lane) == 1 &&
		named.Lane[0] == subject{lane.Namespace, lane.Name, string(lane.UID)}
}

func (m *service) publicKeys(w http.ResponseWriter, r *http.Request) error {
	keys, err := m.verifyingKeys(r.Context())
	if err != nil {
		return err
	}
	encoded, err := dsse.EncodeKeys(keys)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-pem-file")
	_, err = w.Write(encoded)
	return err
}

func (m *service) verifyingKeys(ctx context.Context) ([]ed25519.PublicKey, error) {
	keys, err := m.keys(ctx)
	if err != nil {
		return nil, err
	}
	public, err := keys.Public()
	if err != nil {
		return nil, &refusal{http.StatusServiceUnavailable, err.Error()}
	}
	return public, nil
}
