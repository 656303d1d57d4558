package integration

import (
	"crypto/ed25519"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/dashboard"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// shelf answers in the place of the service proxy, since envtest has no pods for it to lead to.
type shelf struct {
	w     *workspace
	key   ed25519.PrivateKey
	files sync.Map
}

var shelfAccess = v1alpha1.ArtifactAccess{Namespace: "default"}

func (w *workspace) newShelf() *shelf {
	public, private, err := ed25519.GenerateKey(nil)
	expect.NoError(w.t, err)
	keys, err := dsse.EncodeKeys([]ed25519.PublicKey{public})
	expect.NoError(w.t, err)
	s := &shelf{w: w, key: private}
	s.files.Store(path.Base(protocol.KeysPath), keys)
	return s
}

func (s *shelf) put(content []byte) *v1alpha1.Artifact {
	sum := digest.Of(content)
	name := sum[len(sum)-12:]
	s.files.Store(name, content)
	return &v1alpha1.Artifact{Name: "1/" + name, Digest: sum}
}

func (s *shelf) signed(payload []byte) *v1alpha1.Artifact {
	envelope, err := dsse.Sign(protocol.BundlePayloadType, payload, s.key)
	expect.NoError(s.w.t, err)
	content, err := json.Marshal(envelope)
	expect.NoError(s.w.t, err)
	return s.put(content)
}

// lanesOf is the workspace's, with artifacts.
func (s *shelf) lanesOf(u *user, groups ...string) string {
	config := s.w.configFor(u.name, groups...)
	config.Wrap(func(api http.RoundTripper) http.RoundTripper { return shelfTransport{s, api} })
	client, err := laneclient.New(config, s.w.name)
	expect.NoError(s.w.t, err)
	return s.w.serveLanes(dashboard.New(client, false))
}

type shelfTransport struct {
	*shelf
	api http.RoundTripper
}

func (s shelfTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if !strings.Contains(r.URL.Path, "/proxy/") {
		return s.api.RoundTrip(r)
	}
	answer := httptest.NewRecorder()
	if content, ok := s.files.Load(path.Base(r.URL.Path)); ok {
		_, _ = answer.Write(content.([]byte)) // a recorder does not fail
	} else {
		http.NotFound(answer, r)
	}
	return answer.Result(), nil
}
