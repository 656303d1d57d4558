package fuzz

import (
	"net/url"
	"path"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzRemote(f *testing.F) {
	seed(f, "https://Git.test:443/a/B.git/", "git@git.test:a/b.git", "ssh://git@[::1]:2222/a/../b", "ext::sh -c id", "https://u:p@git.test/a", "-oProxyCommand=x:y")
	f.Fuzz(func(t *testing.T, address string) {
		parsed, err := giturl.Parse(address)
		if err != nil {
			return
		}
		u, err := url.Parse(giturl.URL(address))
		expect.NoError(t, err)
		if _, hasPassword := u.User.Password(); hasPassword || strings.HasPrefix(address, "-") || strings.ContainsAny(address, " \n\x00") {
			t.Errorf("%q is accepted", address)
		}
		if !giturl.Same(address, giturl.URL(address)+"/") || parsed.Key != strings.ToLower(parsed.Key) {
			t.Errorf("the key %q of %q depends on its spelling", parsed.Key, address)
		}
	})
}

func FuzzDestination(f *testing.F) {
	seed(f, "A.test.:443", "[::ffff:192.0.2.1]:80", "[2001:db8::1]:0443", "0x7f.1:80", "*.a.test:8443")
	f.Fuzz(func(t *testing.T, address string) {
		d, err := egress.ParseDestination(address)
		if err != nil {
			_, _ = egress.ParsePattern(address)
			return
		}
		if again, err := egress.OfURL("https://" + d.String()); err != nil || again != d {
			t.Errorf("%v is read back as %v, %v", d, again, err)
		}
		if !egress.Listed([]string{address}, d) || egress.Listed([]string{"*." + address}, d) {
			t.Errorf("%q must list itself, and its wildcard must not", address)
		}
	})
}

func FuzzGlob(f *testing.F) {
	mutate.Add(f, "src/**/*.{go,ts}", "src/a/b.go")
	mutate.Add(f, "[a-c]?/\\[id\\]", "ab/[id]/page")
	mutate.Add(f, "**/É*", "a/Été")
	mutate.Add(f, "[a\u0301-c]?", "ab")
	f.Fuzz(func(t *testing.T, pattern, file string) {
		one := []string{pattern}
		// Validate also refuses slips of the keyboard. Those are well-formed, and match as they are written.
		if glob.NewSet().Add(pattern, 0) != nil {
			if glob.Validate(pattern) == nil || glob.Match(one, file) || !glob.Restricting(pattern).Has(file) {
				t.Errorf("the malformed %q must be refused, grant nothing and restrict everything", pattern)
			}
			return
		}
		if file != path.Clean("/" + file)[1:] || file == "" || !utf8.ValidString(file) {
			return
		}
		restricted := glob.Restricting(pattern).Has(file)
		if glob.Restricting(pattern).Has(norm.NFD.String(file)) != restricted {
			t.Errorf("%q restricts only one normal form of %q", pattern, file)
		}
		if !glob.Match(one, file) {
			return
		}
		if !glob.Match(one, file+"/below") {
			t.Errorf("%q matches %q, and not what is below it", pattern, file)
		}
		// What restricts reads a letter and its accent as one character.
		if !restricted && norm.NFC.IsNormalString(pattern) && norm.NFC.IsNormalString(file) {
			t.Errorf("%q grants %q, and would not restrict it", pattern, file)
		}
	})
}
