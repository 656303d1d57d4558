package runner

import (
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestForgeProblem(t *testing.T) {
	start := time.Now()
	reset := start.Add(time.Hour)
	for _, tc := range []struct {
		err      error
		obstacle string
		retryAt  time.Time
	}{
		{&forge.RateLimited{Until: reset}, "", reset},
		{errors.New("502 Bad Gateway"), "", start},
		{forge.ErrAccess, "ForgeAccessRefused", time.Time{}},
		{forge.ErrNotFound, "ForgeRefused", time.Time{}},
		{forge.ErrRefused, "ForgeRefused", time.Time{}},
		{&tls.CertificateVerificationError{Err: errors.New("unknown authority")}, "ForgeUnreachable", time.Time{}},
		{&protocol.Problem{Obstacle: "ForgeUnreachable"}, "ForgeUnreachable", time.Time{}},
	} {
		got := problemOf(forgeProblem("calling", fmt.Errorf("POST: %w", tc.err)))
		if got.Obstacle != tc.obstacle || got.RetryAt.Before(tc.retryAt) || got.RetryAt.IsZero() != tc.retryAt.IsZero() {
			t.Errorf("%v became %+v", tc.err, *got)
		}
	}
}

func TestForgeCredentials(t *testing.T) {
	mount := func(key string) secret {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, key), []byte(key), 0o600); err != nil {
			t.Fatal(err)
		}
		return secret(dir)
	}
	for _, tc := range []struct{ ofGit, named, own, token string }{
		{"password", "", "none", "password"},
		{"password", "api", "token", "token"},
		{"password", "api", "misspelt", ""},
		{"ssh-privatekey", "", "none", ""},
	} {
		creds, _, err := forgeCredentials(protocol.Repository{Forge: &protocol.Forge{Secret: tc.named}}, mount(tc.ofGit), mount(tc.own))
		if creds.Token != tc.token || (err == nil) != (tc.token != "") {
			t.Errorf("%+v: got the token %q and the error %v", tc, creds.Token, err)
		}
	}
}
