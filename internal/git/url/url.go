// Package url reads the addresses of git repositories.
package url

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// Remote is a parsed repository address.
type Remote struct {
	// Scheme is https, http, ssh or git.
	Scheme string
	// Key is the same for every spelling of one repository: it leaves out the
	// scheme, user, default port, letter case and ".git".
	Key string
}

var (
	defaultPorts = map[string]string{"https": "443", "http": "80", "ssh": "22", "git": "9418"}
	// scpLike is git's user@host:path form. A second colon would name a remote helper.
	scpLike = regexp.MustCompile(`^((?:\w[\w.-]*@)?(?:\w[\w.-]*|\[[0-9a-fA-F:]+\])):([^:]+)$`)
	// errForm never repeats the address, which may hold a password.
	errForm = errors.New("must look like https://HOST/PATH, ssh://USER@HOST/PATH or USER@HOST:PATH")
)

// WildcardError is the refusal of an address that has a *, whatever else is wrong with it.
type WildcardError struct{ error }

// URL spells USER@HOST:PATH as an ssh:// URL, and leaves other addresses as they are.
func URL(address string) string {
	if m := scpLike.FindStringSubmatch(address); m != nil && !strings.Contains(address, "://") {
		return "ssh://" + m[1] + "/" + m[2]
	}
	return address
}

// Parse accepts only network transports: local paths and remote helpers would
// read files or run programs in the pod that holds the credential.
func Parse(address string) (Remote, error) {
	remote, err := parse(URL(address))
	if err != nil && strings.Contains(address, "*") {
		err = WildcardError{err}
	}
	return remote, err
}

func parse(address string) (Remote, error) {
	u, err := url.Parse(address)
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" || strings.HasPrefix(u.Host, "-") ||
		strings.ContainsAny(address, " ?#") {
		return Remote{}, errForm
	}
	if _, ok := u.User.Password(); ok {
		return Remote{}, errors.New("must not hold a password: put it in a Secret and name that in credentials")
	}
	// It would be taken for a pattern, and cover no repository.
	if strings.Contains(u.Host+u.Path, "*") {
		return Remote{}, errors.New("must not hold *: an address names one repository, so list each")
	}
	repo := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path.Clean("/"+u.Path)), ".git"), "/")
	if repo == "" {
		return Remote{}, fmt.Errorf("names no repository: it %w", errForm)
	}
	host := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	if port := strings.TrimLeft(u.Port(), "0"); port != "" && port != defaultPorts[u.Scheme] {
		host += ":" + port
	}
	return Remote{Scheme: u.Scheme, Key: host + repo}, nil
}

// Same reports whether two addresses name one repository.
func Same(a, b string) bool {
	ra, errA := Parse(a)
	rb, errB := Parse(b)
	return errA == nil && errB == nil && ra.Key == rb.Key
}
