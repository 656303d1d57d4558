package forge

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestApp(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	expect.NoError(t, err)
	pkcs8, err := x509.MarshalPKCS8PrivateKey(key)
	expect.NoError(t, err)
	issued := string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
	installed := func(t *testing.T, credentials Credentials, life time.Duration) (*standIn, Config) {
		s := newStandIn(t, GitHub)
		s.edit(func(r *forgeserver.Repository) {
			r.App = &forgeserver.App{ID: "42", PublicKey: x509.MarshalPKCS1PublicKey(&key.PublicKey), Installation: 7, TokenLife: life}
		})
		config := s.config()
		config.Credentials = credentials
		return s, config
	}

	for name, credentials := range map[string]Credentials{
		"as issued":        {AppID: "42", PrivateKey: issued},
		"in PKCS #8":       {AppID: "42", InstallationID: "7", PrivateKey: string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8}))},
		"saved on Windows": {AppID: "\uFEFF42\r\n", InstallationID: "7\r\n", PrivateKey: "\uFEFF" + strings.ReplaceAll(issued, "\n", "\r\n")},
	} {
		t.Run(name, func(t *testing.T) {
			s, config := installed(t, credentials, 0)
			client := connect(t, config)
			expect.NoError(t, pass(t.Context(), client, s.branch("a")))
			user, token, err := client.GitCredentials(t.Context())
			expect.NoError(t, err)
			expect.Equal(t, "the user", user, "x-access-token")
			expect.Equal(t, "access here and elsewhere", []forgeserver.Access{s.forge.Access(s.name, token), s.forge.Access("acme/other", token)},
				[]forgeserver.Access{forgeserver.Write, forgeserver.None})
		})
	}

	t.Run("a token is renewed only near its end", func(t *testing.T) {
		for life, renewed := range map[time.Duration]bool{time.Hour: false, time.Minute: true} {
			_, config := installed(t, Credentials{AppID: "42", PrivateKey: issued}, life)
			client := connect(t, config)
			_, first, err := client.GitCredentials(t.Context())
			expect.NoError(t, err)
			_, second, err := client.GitCredentials(t.Context())
			expect.NoError(t, err)
			expect.Equal(t, "renewed with a life of "+life.String(), first != second, renewed)
		}
	})

	t.Run("an installation's permissions tell whether it lacks Workflows", func(t *testing.T) {
		for workflows, lacks := range map[string]bool{"write": false, "": true} {
			s, config := installed(t, Credentials{AppID: "42", PrivateKey: issued}, 0)
			s.edit(func(r *forgeserver.Repository) {
				forgeserver.Part[forgeserver.Permissions](r).App = map[string]string{"contents": "write", "workflows": workflows}
			})
			got, err := connect(t, config).LacksWorkflows(t.Context())
			expect.NoError(t, err)
			expect.Equal(t, "with "+workflows, got, lacks)
		}
	})

	t.Run("refusals", func(t *testing.T) {
		s, config := installed(t, Credentials{AppID: "43", PrivateKey: issued}, 0)
		_, err := Connect(t.Context(), config)
		is(t, err, ErrAccess)
		config.Credentials.AppID, config.Credentials.InstallationID = "42", "8"
		_, err = Connect(t.Context(), config)
		is(t, err, ErrNotFound, "getting the App's token")
		s.edit(func(r *forgeserver.Repository) { r.App = nil })
		config.Credentials.InstallationID = ""
		_, err = Connect(t.Context(), config)
		is(t, err, ErrNotFound, "installation on acme/Shop")
	})
}
