package starter

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/internal/remote"
)

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// repository returns an address without its credentials, and a name for its contract.
func repository(address string) (clean, name string, err error) {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		if u.Scheme == "ssh" {
			u.User = url.User(u.User.Username())
		} else {
			u.User = nil // a token often stands in the user's place
		}
		address = u.String()
	}
	parsed, err := remote.Parse(address)
	if err != nil {
		return "", "", fmt.Errorf("the repository's address %w; give the one that pods can reach with --repository", err)
	}
	name = notInNames.ReplaceAllString(path.Base(parsed.Key), "-")
	name = strings.Trim(name[:min(len(name), validation.DNS1123LabelMaxLength)], "-")
	return address, cmp.Or(name, "repository"), nil
}

func validName(flag, name string) error {
	if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		return fmt.Errorf("%s %q: use lower-case letters, digits, dots and dashes", flag, name)
	}
	return nil
}
