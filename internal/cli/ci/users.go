package ci

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Users maps logins on the forge, in lower case, to user names in the cluster.
// The login * stands for all others, and a * in a name for the login.
type Users map[string]string

// ParseUsers reads entries of the form LOGIN=NAME.
func ParseUsers(entries []string) (Users, error) {
	users := Users{}
	for _, entry := range entries {
		login, name, _ := strings.Cut(entry, "=")
		login, name = strings.ToLower(strings.TrimSpace(login)), strings.TrimSpace(name)
		if login == "" || name == "" || strings.ContainsAny(name, "\r\n") {
			return nil, fmt.Errorf("users: write %q as LOGIN=NAME, or as in *=oidc:* for everyone", entry)
		}
		if _, twice := users[login]; twice {
			return nil, fmt.Errorf("users: %s is listed twice", login)
		}
		users[login] = name
	}
	return users, nil
}

// Name refuses a login that it cannot map, or that person could sign off their own lane.
// Without any entry it gives "": nothing says that a login is a name in the cluster.
func (u Users) Name(login string) (string, error) {
	if len(u) == 0 {
		return "", nil
	}
	for _, key := range []string{strings.ToLower(login), "*"} {
		if name, ok := u[key]; ok {
			return strings.ReplaceAll(name, "*", login), nil
		}
	}
	return "", fmt.Errorf("users does not say who %s is in the cluster: add %s=NAME", login, login)
}

// Lines splits a setting that holds one entry a line. Blank lines and comments are left out.
func Lines(setting string) (entries []string) {
	for line := range strings.Lines(setting) {
		if line = text.Trim(line); line != "" && !strings.HasPrefix(line, "#") {
			entries = append(entries, line)
		}
	}
	return entries
}
