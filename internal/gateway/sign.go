package gateway

import (
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var errOtherLane = &refusal{http.StatusForbidden, `the payload must be a JSON object whose "lane" has this lane's namespace, name and uid`}

func (m *memoryAPI) sign(w http.ResponseWriter, r *http.Request, lane *v1alpha1.AgentLane) error {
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
	envelopes, err := dsse.NewEnvelopeSigner(signer{keys.Signing})
	if err != nil {
		return err
	}
	envelope, err := envelopes.SignPayload(r.Context(), protocol.BundlePayloadType, payload)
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

func (m *memoryAPI) publicKey(w http.ResponseWriter, r *http.Request, _ *v1alpha1.AgentLane) error {
	keys, err := m.keys(r.Context())
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKIXPublicKey(keys.Signing.Public())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-pem-file")
	return pem.Encode(w, &pem.Block{Type: "PUBLIC KEY", Bytes: der})
}

type signer struct{ key ed25519.PrivateKey }

func (s signer) Sign(_ context.Context, data []byte) ([]byte, error) {
	return ed25519.Sign(s.key, data), nil
}

func (s signer) KeyID() (string, error) { return dsse.SHA256KeyID(s.key.Public()) }
