package forge

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

// renewBefore leaves a token enough life for a slow push.
const renewBefore = 5 * time.Minute

// app is a GitHub App. It signs a JWT, and trades that for an installation's token.
type app struct {
	id  string
	key *rsa.PrivateKey
	api *api

	mu           sync.Mutex
	installation string
	grant        grant
}

type grant struct {
	Token       string
	Expires     time.Time `json:"expires_at"`
	Permissions map[string]string
}

func newApp(config Config, site site, id, installation, privateKey string) (*app, error) {
	parsed, _ := ssh.ParseRawPrivateKey([]byte(privateKey)) // reads both PKCS #1 and PKCS #8
	key, ok := parsed.(*rsa.PrivateKey)
	if !ok {
		return nil, errors.New("the App's private key is not an unencrypted RSA key in PEM; use the .pem file from the App's settings")
	}
	a := &app{id: id, key: key, installation: installation}
	a.api = newAPI(config, site, a.jwt)
	return a, nil
}

// jwt keeps a minute inside GitHub's limits at both ends, for clocks that differ.
func (a *app) jwt(context.Context) (string, error) {
	now := time.Now()
	claims, err := json.Marshal(map[string]any{"iss": a.id, "iat": now.Add(-time.Minute).Unix(), "exp": now.Add(9 * time.Minute).Unix()})
	if err != nil {
		return "", err
	}
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte(`{"alg":"RS256","typ":"JWT"}`)) + "." + encode(claims)
	digest := sha256.Sum256([]byte(signed))
	signature, err := rsa.SignPKCS1v15(rand.Reader, a.key, crypto.SHA256, digest[:])
	return signed + "." + encode(signature), err
}

func (a *app) installationToken(ctx context.Context) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Until(a.grant.Expires) > renewBefore {
		return a.grant.Token, nil
	}
	site := a.api.site
	if a.installation == "" {
		found, err := call[struct{ ID json.Number }](ctx, a.api, http.MethodGet, site.resource()+"/installation", nil)
		if err != nil {
			return "", fmt.Errorf("finding the App's installation on %s: %w", site.name, err)
		}
		a.installation = found.ID.String()
	}
	// Naming no permissions gets all that the installation has. Naming one that it lacks would be refused.
	scope := map[string][]string{"repositories": {path.Base(site.name)}}
	var err error
	a.grant, err = call[grant](ctx, a.api, http.MethodPost, "/app/installations/"+url.PathEscape(a.installation)+"/access_tokens", scope)
	if err != nil {
		return "", fmt.Errorf("getting the App's token for %s: %w", site.name, err)
	}
	return a.grant.Token, nil
}

// permissions are those of the current token.
func (a *app) permissions() map[string]string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.grant.Permissions
}
