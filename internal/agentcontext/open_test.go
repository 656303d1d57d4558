package agentcontext

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOpen(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	expect.NoError(t, err)
	other, _, err := ed25519.GenerateKey(nil)
	expect.NoError(t, err)
	const kind = protocol.BundlePayloadType
	seal := func(kind, signed, sent string) []byte {
		encode := base64.StdEncoding.EncodeToString
		signature := encode(ed25519.Sign(private, dsse.PAE(kind, []byte(signed))))
		return fmt.Appendf(nil, `{"payloadType": %q, "payload": %q, "signatures": [{"sig": %q}]}`, kind, encode([]byte(sent)), signature)
	}
	built := Build(fullInput(t, shop))
	data, err := json.Marshal(built)
	expect.NoError(t, err)
	payload, newer := string(data), `{"version": 2, "prompt": []}`

	opened, err := Open(seal(kind, payload, payload), public)
	expect.NoError(t, err)
	if diff := cmp.Diff(built, opened); diff != "" {
		t.Error(diff)
	}
	for name, tt := range map[string]struct {
		envelope []byte
		key      ed25519.PublicKey
		want     string
	}{
		"altered":       {seal(kind, payload, payload+" "), public, "does not verify"},
		"another key":   {seal(kind, payload, payload), other, "does not verify"},
		"unsigned":      {fmt.Appendf(nil, `{"payloadType": %q, "payload": "e30="}`, kind), public, "does not verify"},
		"no key":        {seal(kind, payload, payload), nil, "not an Ed25519"},
		"another type":  {seal("text/plain", payload, payload), public, "not a context bundle"},
		"newer version": {seal(kind, newer, newer), public, "has version 2"},
		"not JSON":      {[]byte("{"), public, "not a DSSE envelope"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Open(tt.envelope, tt.key)
			expect.Parts(t, fmt.Sprint(err), tt.want)
		})
	}
}
