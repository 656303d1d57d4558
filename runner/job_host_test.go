package runner

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestWhatAGitSecretLacksIsNamed(t *testing.T) {
	const https, ssh = "https://git.example.com/shop", "git@git.example.com:shop"
	for _, tt := range []struct {
		url  string
		keys []string
		want string
	}{
		{https, []string{"username", "password"}, ""},
		{https, nil, "the Secret git does not exist, or has no keys: it needs username and password"},
		{https, []string{"username", "token"}, "the Secret git lacks password; its keys are: token, username"},
		{https, []string{"password"}, "the Secret git lacks username; its keys are: password"},
		{https, []string{"ssh-privatekey"}, "the Secret git lacks username and password; its keys are: ssh-privatekey; an SSH key needs an ssh:// URL"},
		{ssh, []string{"ssh-privatekey", "known_hosts"}, ""},
		{ssh, []string{"ssh-privatekey"}, "the Secret git lacks known_hosts; its keys are: ssh-privatekey"},
		{ssh, []string{"password"}, "the Secret git lacks ssh-privatekey and known_hosts; its keys are: password; a password needs an https:// URL"},
	} {
		mounted := secret(t.TempDir())
		for _, key := range append(tt.keys, "..data") {
			expect.NoError(t, os.WriteFile(filepath.Join(string(mounted), key), []byte("hunter2"), 0o600))
		}
		expect.Equal(t, tt.url, gitLack(protocol.RepositoryAccess{URL: tt.url, Secret: "git"}, mounted), tt.want)
	}
	expect.Equal(t, "no Secret", gitLack(protocol.RepositoryAccess{URL: https}, secret(t.TempDir())), "the contract names no Secret with username and password in the repository's credentials")
}
