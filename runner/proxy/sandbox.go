package proxy

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// systemBundle is where the operator's image has its roots.
const systemBundle = "/etc/ssl/certs/ca-certificates.crt"

const loopback = "localhost,127.0.0.1,::1"

// bundleVariables name a file of certificate authorities to the tools that a build uses.
var bundleVariables = []string{
	"SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO",
	"REQUESTS_CA_BUNDLE", "PIP_CERT", "CARGO_HTTP_CAINFO", "AWS_CA_BUNDLE",
}

// Serve runs the sandbox's proxy until the context ends, and returns the
// environment that leads programs to it.
func (n *Network) Serve(ctx context.Context) (env []string, err error) {
	private, err := n.loadRegistries()
	if err != nil {
		return nil, err
	}
	authority, err := private.certify()
	if err != nil {
		return nil, fmt.Errorf("making certificates for the registries: %w", err)
	}
	if extra := n.settings.CA + authority; extra != "" {
		bundle := filepath.Join(n.sharedDir, "ca-bundle.crt")
		if err := os.WriteFile(bundle, []byte(systemRoots()+"\n"+extra), 0o644); err != nil {
			return nil, err
		}
		for _, name := range bundleVariables {
			env = append(env, name+"="+bundle)
		}
	}
	address, err := n.listen(ctx, protocol.PurposeEgress, private)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		env = append(env, name+"=http://"+address)
	}
	return append(env, "NO_PROXY="+loopback, "no_proxy="+loopback, "NODE_USE_ENV_PROXY=1"), nil
}

func systemRoots() string {
	roots, _ := os.ReadFile(systemBundle) // an image without roots trusts only the extra ones
	return string(roots)
}
