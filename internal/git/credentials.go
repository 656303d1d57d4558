package git

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ErrSSHKeys means that Credentials lack one of the two that SSH needs.
var ErrSSHKeys = errors.New("an SSH repository needs a Secret with the keys ssh-privatekey and known_hosts")

// Credentials are the keys of a basic-auth or ssh-auth Secret.
type Credentials struct {
	Username, Password string
	CA                 string
	SSHKey, KnownHosts string
}

// Proxy is an HTTP proxy that git must use. The zero value is none.
type Proxy struct {
	// Address is its HOST:PORT.
	Address string
	// Command is how ssh uses it: a ProxyCommand that needs no quoting.
	Command string
}

// Connect prepares to reach a repository. Secrets go into files in scratch,
// which must need no quoting, and never into a URL or an argument.
func Connect(address string, creds Credentials, proxy Proxy, scratch string) (Remote, error) {
	parsed, err := giturl.Parse(address)
	if err != nil {
		return Remote{}, fmt.Errorf("the repository's URL %w", err)
	}
	if parsed.Scheme == "git" && proxy.Address != "" {
		return Remote{}, errors.New("git:// cannot go through the installation's proxy: use https:// or ssh://, or list the host in noProxy")
	}
	for _, value := range []*string{&creds.Username, &creds.Password, &creds.CA, &creds.SSHKey, &creds.KnownHosts} {
		*value = text.TrimBOM(*value)
	}
	m := Remote{url: address, ca: creds.CA, proxy: proxy.Address}
	var writeErr error
	file := func(name, content string) string {
		path := filepath.Join(scratch, name)
		// OpenSSH refuses a key with CRLF, or without a final newline.
		content = strings.TrimSpace(strings.ReplaceAll(content, "\r\n", "\n")) + "\n"
		writeErr = errors.Join(writeErr, os.WriteFile(path, []byte(content), 0o600))
		return path
	}

	if parsed.Scheme == "ssh" {
		if creds.SSHKey == "" || creds.KnownHosts == "" {
			return Remote{}, ErrSSHKeys
		}
		m.ssh = fmt.Sprintf("ssh -F none -i %s -o IdentitiesOnly=yes -o BatchMode=yes -o ConnectTimeout=30 "+
			"-o ServerAliveInterval=30 -o StrictHostKeyChecking=yes -o GlobalKnownHostsFile=none -o UserKnownHostsFile=%s",
			file("key", creds.SSHKey), file("known_hosts", creds.KnownHosts))
		if proxy.Command != "" {
			m.ssh += " -o 'ProxyCommand=" + proxy.Command + "'"
		}
		m.env = []string{"GIT_SSH_COMMAND=" + m.ssh}
		return m, writeErr
	}

	// Over HTTP/2, the libcurl of Debian 12 fails or garbles an upload that fills the socket's buffer.
	m.config = []string{"http.version=HTTP/1.1", "http.lowSpeedLimit=1", "http.lowSpeedTime=120"}
	if proxy.Address != "" {
		m.config = append(m.config, "http.proxy=http://"+proxy.Address)
	}
	if creds.CA != "" {
		m.config = append(m.config, "http.sslCAInfo="+file("ca.crt", creds.CA))
	}
	if creds.Password != "" {
		u, err := url.Parse(address)
		if err != nil {
			return Remote{}, err
		}
		// Most forges ignore the name that comes with a token.
		username := cmp.Or(strings.TrimSpace(creds.Username), u.User.Username(), "git")
		// The store answers for this host alone, so a redirect cannot take the password elsewhere.
		login := url.URL{Scheme: u.Scheme, Host: u.Host, User: url.UserPassword(username, strings.TrimRight(creds.Password, "\r\n"))}
		m.config = append(m.config, "credential.helper=store --file="+file("credentials", login.String()))
		u.User = nil // a name in the URL would keep the store from answering
		m.url, m.login = u.String(), login.User
	}
	return m, writeErr
}

// Address is the repository's URL without an HTTP user, whose name may be a token.
func (m Remote) Address() string {
	u, err := url.Parse(m.url)
	if err != nil || !strings.HasPrefix(u.Scheme, "http") {
		return m.url
	}
	u.User = nil
	return u.String()
}
