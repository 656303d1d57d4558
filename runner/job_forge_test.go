package runner

import (
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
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
	// A key that ends in = is blank.
	mount := func(keys string) secret {
		dir := t.TempDir()
		expect.NoError(t, os.Mkdir(filepath.Join(dir, "..data"), 0o700))
		for key := range strings.FieldsSeq(keys) {
			value := "value-of-" + key
			if name, blank := strings.CutSuffix(key, "="); blank {
				key, value = name, "\ufeff\r\n"
			}
			expect.NoError(t, os.WriteFile(filepath.Join(dir, key), []byte(value), 0o600))
		}
		return secret(dir)
	}
	for _, tc := range []struct{ kind, ofGit, named, own, token, lack string }{
		{"GitHub", "password", "", "", "value-of-password", ""},
		{"GitLab", "password", "api", "token", "value-of-token", ""},
		{"GitHub", "", "api", "app-id private-key", "", ""},
		{"GitHub", "password", "api", "", "", "the Secret api does not exist, or has no keys: it needs the key token"},
		{"GitHub", "password", "api", "GITHUB_TOKEN ca.crt", "", "the Secret api lacks the key token, or an App's app-id and private-key; its keys are: GITHUB_TOKEN, ca.crt"},
		{"GitHub", "", "api", "app-id key.pem", "", "the Secret api lacks the key private-key, which goes with app-id; its keys are: app-id, key.pem"},
		{"GitHub", "", "api", "installation-id private-key", "", "the Secret api lacks the key app-id"},
		{"GitLab", "", "api", "app-id private-key", "", "the Secret api lacks the key token; its keys are: app-id, private-key"},
		{"Gitea", "", "api", "token=", "", "the Secret api lacks the key token; its keys are: token (empty)"},
		{"Gitea", "ssh-privatekey", "", "", "", "the Secret git lacks the key password, which serves as the forge's token; its keys are: ssh-privatekey"},
	} {
		repo := protocol.RepositoryAccess{Secret: "git", Forge: &protocol.ForgeAccess{Type: tc.kind, Secret: tc.named}}
		creds, _, err := forgeCredentials(repo, mount(tc.ofGit), mount(tc.own))
		if said := fmt.Sprint(err); creds.Token != tc.token || (err == nil) != (tc.lack == "") || !strings.Contains(said, tc.lack) || strings.Contains(said, "value-of") {
			t.Errorf("%+v: got the token %q and the error %v", tc, creds.Token, err)
		}
	}
}
