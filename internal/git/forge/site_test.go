package forge

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTheAPIIsFound(t *testing.T) {
	for _, test := range []struct {
		kind                  Kind
		repository, api, want string
	}{
		{GitHub, "https://github.com/acme/shop.git", "", "https://api.github.com/repos/acme/shop"},
		{GitHub, "https://GitHub.com:443/Acme/Shop/", "", "https://api.github.com/repos/Acme/Shop"},
		{GitHub, "git@github.com:acme/shop.git", "", "https://api.github.com/repos/acme/shop"},
		{GitHub, "ssh://git@ssh.github.com:443/acme/shop.git", "", "https://api.github.com/repos/acme/shop"},
		{GitHub, "acme@acme.ghe.com:web/shop.git", "", "https://api.acme.ghe.com/repos/web/shop"},
		{GitHub, "https://me@git.example.com:8443/acme/shop", "", "https://git.example.com:8443/api/v3/repos/acme/shop"},
		{GitLab, "https://gitlab.com/acme/web/shop.git", "", "https://gitlab.com/api/v4/projects/acme%2Fweb%2Fshop"},
		{GitLab, "ssh://git@[2001:db8::1]:2222/acme/shop.git", "", "https://[2001:db8::1]/api/v4/projects/acme%2Fshop"},
		{GitLab, "https://example.com/git/acme/shop.git", "https://example.com/git/api/v4/", "https://example.com/git/api/v4/projects/acme%2Fshop"},
		{GitLab, "git@example.com:git/shop.git", "https://example.com/git/api/v4", "https://example.com/git/api/v4/projects/git%2Fshop"},
		{Gitea, "http://example.com:3000/git/acme/shop.git", "", "http://example.com:3000/git/api/v1/repos/acme/shop"},
		{Gitea, "git@ssh.example.com:acme/shop.git", "https://example.com/api/v1", "https://example.com/api/v1/repos/acme/shop"},
		{Gitea, "https://example.com/acme/shop.git", "https://example.com", "https://example.com/api/v1/repos/acme/shop"},
		{GitHub, "https://github.com/acme/shop.git", "https://api.github.com", "https://api.github.com/repos/acme/shop"},
	} {
		s, err := locate(test.kind, test.repository, test.api)
		expect.NoError(t, err)
		expect.Equal(t, test.repository, s.api.String()+s.resource(), test.want)
	}
}

func TestConnectSaysWhatIsWrong(t *testing.T) {
	for _, test := range []struct {
		change func(*Config)
		want   error
		words  string
	}{
		{func(c *Config) { c.Kind = "" }, ErrRefused, "none of GitHub"},
		{func(c *Config) { c.RepositoryURL = "/srv/shop" }, ErrRefused, "must look like"},
		{func(c *Config) { c.RepositoryURL = "https://example.com/shop" }, ErrRefused, "OWNER/NAME"},
		{func(c *Config) { c.RepositoryURL += "/tree/main" }, ErrRefused, "OWNER/NAME"},
		{func(c *Config) { c.APIURL = "example.com/api/v3" }, ErrRefused, "https://HOST/api/v3"},
		{func(c *Config) { c.Credentials.Token = "\n" }, ErrAccess, "needs a token, or an App"},
		{func(c *Config) { c.Credentials.Token = "Bearer t" }, ErrAccess, "the token alone"},
		{func(c *Config) { c.Credentials.AppID = "1" }, ErrAccess, "keep one"},
		{func(c *Config) { c.Credentials = Credentials{AppID: "1", PrivateKey: "key"} }, ErrAccess, "RSA key in PEM"},
		{func(c *Config) { c.Kind, c.Credentials = Gitea, Credentials{AppID: "1", PrivateKey: "key"} }, ErrAccess, "Gitea needs a token"},
	} {
		config := Config{Kind: GitHub, RepositoryURL: "https://example.com/acme/shop", Credentials: Credentials{Token: "t"}}
		test.change(&config)
		_, err := Connect(t.Context(), config)
		is(t, err, test.want, test.words)
	}
}

func TestIssueNumber(t *testing.T) {
	s, err := locate(GitLab, "git@example.com:acme/shop.git", "")
	expect.NoError(t, err)
	for address, want := range map[string]string{
		"https://example.com/acme/shop/issues/7":                     "7",
		"https://EXAMPLE.com:443/Acme/Shop/-/issues/7/?a=b#note_1":   "7",
		"https://example.com/acme/shop/-/work_items/7\n":             "7",
		"https://example.com/acme/shop/sub/-/issues/7":               "",
		"https://example.com/acme/shop2/issues/7":                    "",
		"https://example.com/acme/shop/../secrets/issues/7":          "",
		"https://example.com/acme/shop/issues/7/../../../x/issues/1": "",
		"https://example.com/acme/shop/-/merge_requests/7":           "",
		"https://example.com:8443/acme/shop/issues/7":                "",
		"https://example.com@example.org/acme/shop/issues/7":         "",
		"example.com/acme/shop/issues/7":                             "",
	} {
		got, _ := s.issueNumber(address)
		expect.Equal(t, address, got, want)
	}
}
