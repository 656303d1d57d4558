package forgeserver

import (
	"cmp"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// grant is an installation's token.
type grant struct {
	repository string
	expires    time.Time
}

// Permissions are those that GitHub tells a client of.
type Permissions struct {
	// App is what the installation was granted. A token that names none gets them all.
	App map[string]string
}

var badJWT = refuse(http.StatusUnauthorized, "A JSON web token could not be decoded")

func getInstallation(x *exchange) reply {
	switch {
	case x.App == nil:
		return notFound
	case !x.App.signed(x.token()):
		return badJWT
	}
	return reply{http.StatusOK, object{"id": x.App.Installation}}
}

// createToken is stricter than GitHub: a token must be asked for one repository, and with all that was granted.
func (s *Server) createToken(x *exchange) reply {
	var wanted []string
	if json.Unmarshal(x.fields["repositories"], &wanted) != nil || len(wanted) != 1 {
		return invalid("repositories must name one repository")
	}
	if x.fields["permissions"] != nil {
		return invalid("The permissions requested are not granted to this installation.")
	}
	answer := notFound
	for name, repo := range s.repositories {
		if repo.App == nil || strconv.Itoa(repo.App.Installation) != x.PathValue("id") || path.Base(name) != wanted[0] {
			continue
		}
		if answer = badJWT; repo.App.signed(x.token()) {
			token, expires := "ghs_"+rand.Text(), time.Now().Add(cmp.Or(repo.App.TokenLife, time.Hour))
			s.grants[token] = grant{name, expires}
			return reply{http.StatusCreated, object{"token": token, "expires_at": expires.UTC().Format(time.RFC3339), "permissions": Part[Permissions](repo).App}}
		}
	}
	return answer
}

// signed reports whether jwt is the App's, by RS256, is current, and ends within ten minutes.
func (a *App) signed(jwt string) bool {
	parts := strings.Split(jwt, ".")
	key, err := x509.ParsePKCS1PublicKey(a.PublicKey)
	if err != nil || len(parts) != 3 {
		return false
	}
	part := func(i int) []byte {
		decoded, _ := base64.RawURLEncoding.DecodeString(parts[i])
		return decoded
	}
	var header struct{ Alg string }
	var claims struct {
		Iss      json.RawMessage
		Iat, Exp int64
	}
	digest, now := sha256.Sum256([]byte(parts[0]+"."+parts[1])), time.Now().Unix()
	return json.Unmarshal(part(0), &header) == nil && header.Alg == "RS256" &&
		rsa.VerifyPKCS1v15(key, crypto.SHA256, digest[:], part(2)) == nil &&
		json.Unmarshal(part(1), &claims) == nil && strings.Trim(string(claims.Iss), `"`) == a.ID &&
		0 < claims.Iat && claims.Iat <= now && now < claims.Exp && claims.Exp <= now+600
}
