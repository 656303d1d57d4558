package git_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestCredentials(t *testing.T) {
	named := func(h *host, name string) { h.url = strings.Replace(h.url, "://", "://"+name+"@", 1) }
	for _, tt := range []struct {
		name   string
		change func(*host)
		want   error
	}{
		{"right", func(*host) {}, nil},
		{"saved with CRLF", func(h *host) {
			h.creds = git.Credentials{Username: "lane\r\n", Password: password + "\r\n", CA: strings.ReplaceAll(h.creds.CA, "\n", "\r\n")}
		}, nil},
		{"saved with a BOM", func(h *host) {
			h.creds = git.Credentials{Username: "\ufefflane", Password: "\ufeff" + password, CA: "\ufeff" + h.creds.CA}
		}, nil},
		{"the Secret's name outranks the URL's", func(h *host) { named(h, "other") }, nil},
		{"a name only in the URL", func(h *host) { named(h, "lane"); h.creds.Username = "" }, nil},
		{"wrong password", func(h *host) { h.creds.Password += "x" }, git.ErrAccess},
		{"no password", func(h *host) { h.creds.Password = "" }, git.ErrAccess},
		{"unknown authority", func(h *host) { h.creds.CA = "" }, git.ErrAccess},
		{"an authority that is not PEM", func(h *host) { h.creds.CA = "garbage" }, git.ErrAccess},
		{"no such repository", func(h *host) { h.url = h.URL + "/other.git" }, git.ErrAccess},
	} {
		t.Run(tt.name, func(t *testing.T) {
			h := newTLSHost(t)
			tt.change(h)
			_, err := h.connect(t).Resolve(t.Context(), h.base)
			if !errors.Is(err, tt.want) || strings.Contains(fmt.Sprint(err), "hunter2") {
				t.Errorf("error = %v, want %v and no password", err, tt.want)
			}
		})
	}
}

func TestThePasswordIsInNoArgumentOrVariable(t *testing.T) {
	h, spy := newTLSHost(t), t.TempDir()
	program, err := exec.LookPath("git")
	expect.NoError(t, err)
	script := fmt.Sprintf("#!/bin/sh\n{ echo \"$@\"; env; } >> '%s/seen'\nexec '%s' \"$@\"\n", spy, program)
	expect.NoError(t, os.WriteFile(filepath.Join(spy, "git"), []byte(script), 0o755))
	t.Setenv("PATH", spy+":"+os.Getenv("PATH"))

	p := newPublication(t, h)
	_, err = p.publish(t)
	expect.NoError(t, err)
	seen := contents(t, spy)["seen"]
	for part, want := range map[string]bool{" ls-remote ": true, " fetch ": true, " push ": true, "hunter2": false} {
		expect.Alike(t, "git was given "+part, strings.Contains(seen, part), want)
	}
}

func TestARedirectDoesNotTakeThePassword(t *testing.T) {
	h, elsewhere := newTLSHost(t), newTLSHost(t)
	h.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, elsewhere.URL+r.RequestURI, http.StatusFound)
		return true
	})
	elsewhere.intercept(func(http.ResponseWriter, *http.Request) bool {
		t.Error("the other host was given the password")
		return false
	})
	if _, err := h.connect(t).Resolve(t.Context(), ""); !errors.Is(err, git.ErrAccess) {
		t.Errorf("error = %v, want %v", err, git.ErrAccess)
	}
}

func TestConnectRefuses(t *testing.T) {
	for _, tt := range []struct {
		address string
		creds   git.Credentials
		want    string
	}{
		{"file:///srv/shop.git", git.Credentials{}, "must look like"},
		{"ext::sh", git.Credentials{}, "must look like"},
		{"https://lane:hunter2@git.example.com/shop", git.Credentials{}, "must not hold a password"},
		{"git@git.example.com:shop", git.Credentials{SSHKey: "key"}, "known_hosts"},
		{"ssh://git@git.example.com/shop", git.Credentials{KnownHosts: "hosts"}, "ssh-privatekey"},
	} {
		_, err := git.Connect(tt.address, tt.creds, git.Proxy{}, t.TempDir())
		expect.Error(t, err, tt.want)
		expect.Alike(t, "the error shows the password", strings.Contains(fmt.Sprint(err), "hunter2"), false)
	}
}

func TestAnSSHKeyIsWrittenAsOpenSSHNeedsIt(t *testing.T) {
	scratch := t.TempDir()
	_, err := git.Connect("git@git.example.com:shop", git.Credentials{SSHKey: "\ufeffa\r\nb", KnownHosts: "c\r\n\r\n"}, git.Proxy{}, scratch)
	expect.NoError(t, err)
	expect.Alike(t, "files", contents(t, scratch), map[string]string{"key": "a\nb\n", "known_hosts": "c\n"})
	info, err := os.Stat(filepath.Join(scratch, "key"))
	expect.NoError(t, err)
	expect.Alike(t, "mode", info.Mode(), 0o600)
}

func TestARefusalSaysWhatTheCredentialsLack(t *testing.T) {
	h := newTLSHost(t)
	h.creds.Username = ""
	_, err := h.connect(t).Explaining("there is no username").Resolve(t.Context(), "")
	expect.Error(t, err, "refused access, and there is no username: git ls-remote")
	expect.Alike(t, "it is final", errors.Is(err, git.ErrAccess), true)
}

func TestGitDeclinesHTTP2(t *testing.T) {
	h := newTLSHost(t)
	h.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.ProtoMajor != 1 {
			t.Errorf("%s came over %s", r.URL.Path, r.Proto)
		}
		return false
	})
	h.fetch(t, h.base)
}
