package proxy

import (
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// registry is a package registry with its token.
type registry struct {
	base        *url.URL
	destination egress.Destination
	// authorization is "SCHEME credential".
	authorization, token string
	// certificate is shown to the sandbox in place of the registry's. It is nil for http://.
	certificate *tls.Certificate
}

// registries has the longest URL first, so that the closest one answers.
type registries []*registry

func (n *Network) loadRegistries() (registries, error) {
	var all registries
	for _, spec := range n.registries {
		content, _ := os.ReadFile(n.secretPath(spec.Token)) // the kubelet mounts a missing Secret as an empty directory
		r, err := newRegistry(spec, string(content))
		if err != nil {
			return nil, &protocol.Problem{Obstacle: reason.RegistryCredentialsInvalid, Message: fmt.Sprintf("the registry %s: %v", spec.URL, err)}
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, func(a, b *registry) int { return len(b.root()) - len(a.root()) })
	return all, nil
}

func newRegistry(spec protocol.RegistryAccess, content string) (r *registry, err error) {
	r = &registry{token: text.Trim(content)}
	switch {
	case r.token == "":
		return nil, fmt.Errorf("the Secret %s does not exist, or has no token in the key %s: create it in the lane's workspace", spec.Token.Secret, spec.Token.Key)
	case strings.ContainsFunc(r.token, unicode.IsControl):
		return nil, fmt.Errorf("the key %s of the Secret %s must hold the token alone, on one line", spec.Token.Key, spec.Token.Secret)
	case spec.Username == "":
		r.authorization = "Bearer " + r.token
	default:
		r.authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(spec.Username+":"+r.token))
	}
	if r.destination, err = egress.OfURL(spec.URL); err != nil {
		return nil, err
	}
	r.base, err = url.Parse(spec.URL)
	return r, err
}

func (r *registry) root() string { return strings.TrimSuffix(r.base.EscapedPath(), "/") + "/" }

func (all registries) at(destination egress.Destination) *registry {
	for _, r := range all {
		if r.destination == destination {
			return r
		}
	}
	return nil
}

// covering finds the registry whose token a request gets, if any.
func (all registries) covering(method string, u *url.URL) *registry {
	destination, err := egress.OfURL(u.Scheme + "://" + u.Host)
	if err != nil || method != http.MethodGet && method != http.MethodHead || !egress.CleanPath(u.Path) {
		return nil
	}
	for _, r := range all {
		if r.destination == destination && r.base.Scheme == u.Scheme && strings.HasPrefix(u.EscapedPath()+"/", r.root()) {
			return r
		}
	}
	return nil
}

// downloadHeaders are all that travel with the token. Others, such as
// X-HTTP-Method-Override, could turn a download into something else.
var downloadHeaders = []string{
	"Accept", "Accept-Encoding", "Cache-Control", "If-Modified-Since", "If-None-Match", "If-Range", "Range", "User-Agent",
}

// download leaves a redirect to the client, whose next request is judged afresh.
func (r *registry) download(w http.ResponseWriter, in *http.Request, transport http.RoundTripper) {
	target := url.URL{Scheme: r.base.Scheme, Host: r.base.Host, Path: in.URL.Path, RawPath: in.URL.RawPath, RawQuery: in.URL.RawQuery}
	out := &http.Request{Method: in.Method, URL: &target, Header: http.Header{"Authorization": {r.authorization}}}
	for _, name := range downloadHeaders {
		if values := in.Header.Values(name); values != nil {
			out.Header[name] = values
		}
	}
	resp, err := transport.RoundTrip(out.WithContext(in.Context()))
	if err != nil {
		if r.shownIn(err.Error()) { // net/http quotes a malformed answer
			err = fmt.Errorf("%s sent a malformed answer", r.destination)
		}
		fail(w, in, err)
		return
	}
	defer resp.Body.Close()
	for name, values := range resp.Header {
		// A session cookie would be as good as the token.
		if name != "Set-Cookie" && !r.shownIn(name) && !slices.ContainsFunc(values, r.shownIn) {
			w.Header()[name] = values
		}
	}
	w.WriteHeader(resp.StatusCode)
	if _, err := io.Copy(w, resp.Body); err != nil {
		panic(http.ErrAbortHandler) // or the client would take a part for the whole
	}
}

func (r *registry) shownIn(s string) bool {
	_, credential, _ := strings.Cut(r.authorization, " ")
	s = strings.ToLower(s)
	return slices.ContainsFunc([]string{r.token, credential}, func(secret string) bool {
		return strings.Contains(s, strings.ToLower(secret)) || strings.Contains(s, strings.ToLower(url.QueryEscape(secret)))
	})
}
