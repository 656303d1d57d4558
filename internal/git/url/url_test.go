package url

import (
	"strings"
	"testing"
)

const shop = "https://git.example.com/acme/shop.git"

func TestParse(t *testing.T) {
	const key = "git.example.com/acme/shop"
	for address, want := range map[string]Remote{
		shop:                                {"https", key},
		"https://git.example.com/acme/shop": {"https", key},
		"HTTPS://Git.Example.com./Acme/Shop.GIT/":      {"https", key},
		"https://bot@git.example.com:0443/acme/shop":   {"https", key},
		"https://git.example.com//acme/x/../%73hop":    {"https", key},
		"https://git.example.com/acme/shop/.git":       {"https", key},
		"http://git.example.com:80/acme/shop":          {"http", key},
		"git://git.example.com:9418/acme/shop":         {"git", key},
		"ssh://git@git.example.com:22/acme/shop.git":   {"ssh", key},
		"git@git.example.com:acme/shop.git":            {"ssh", key},
		"git.example.com:/acme/shop":                   {"ssh", key},
		"ssh://git@git.example.com:2222/acme/shop.git": {"ssh", "git.example.com:2222/acme/shop"},
		"git@[2001:db8::1]:shop":                       {"ssh", "2001:db8::1/shop"},
	} {
		if got, err := Parse(address); err != nil || got != want {
			t.Errorf("Parse(%q) = %v, %v; want %v", address, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	const form = "must look like"
	for address, want := range map[string]string{
		"":                             form,
		"/srv/shop.git":                form,
		"../shop":                      form,
		"file:///srv/shop.git":         form,
		"ext::true":                    form,
		"ftp://git.example.com/shop":   form,
		"https:///shop":                form,
		"ssh://-v/shop":                form,
		"-v:shop":                      form,
		shop + "?a":                    form,
		shop + "#main":                 form,
		shop + " ":                     form,
		shop + "\n":                    form,
		"https://git.example.com/":     "names no repository",
		"https://git.example.com/.git": "names no repository",
		"https://bot:secret@git.example.com/shop": "must not hold a password",
		"https://bot:secret@git.example.com/%zz":  form,
		"https://git.example.com/acme/*":          "must not hold *",
		"https://git.example.com/%2A/shop":        "must not hold *",
		"https://git.example.com/*/../shop":       "must not hold *",
		"https://*.example.com/acme/shop":         "must not hold *",
		"git@git.example.com:acme/*.git":          "must not hold *",
		"git@*.example.com:acme/shop":             form,
	} {
		if _, err := Parse(address); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Parse(%q) = %v, want %q and no password", address, err, want)
		}
	}
}

func TestSame(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		want bool
	}{
		{shop, "git@git.example.com:Acme/shop", true},
		{shop, "https://git.example.com/acme/shop2.git", false},
		{shop, "https://git.example.org/acme/shop.git", false},
		{shop, "https://git.example.com:8443/acme/shop.git", false},
		{"/srv/shop", "/srv/shop", false},
	} {
		if got := Same(tc.a, tc.b); got != tc.want {
			t.Errorf("Same(%q, %q) = %v", tc.a, tc.b, got)
		}
	}
}
