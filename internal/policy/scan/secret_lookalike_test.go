package scan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLookalikesAreNoSecrets(t *testing.T) {
	const id = "7f3c9a52" + "-1d8e-4b60-a2c7-e94b05d6f318"
	s := expect.Must(New(contract))
	for _, tc := range []struct{ path, start, value, end, want string }{
		{"a.py", "def load(key: ", "X448PrivateKey", " = None): ...", ""},
		{"a.md", "It takes `key: ", "Ed448PrivateKey", "` now.", ""},
		{"a.json", `"keyType": "`, "Secp256k1Jwk", `"`, ""},
		{"a.ts", "let token: ", "Web3SignedClaims", ";", ""},
		{"a.go", `AuthLevel = "`, "FIPS140_GRADED_L3", `"`, ""},
		{"a.json", `"Blue Passkey",` + "\n" + `"`, id, `": 1`, ""},
		{"a.yaml", "idempotency_key: ", strings.ToUpper(id), "", ""},
		{"a.go", `"apk-key-hash:`, password, `"`, ""},

		{"a.env", "HEROKU_API_KEY=", id, "", "heroku-api-key:1"},
		{"a.env", "API_KEY=", id + password, "", "generic-api-key:1"},
		{"a.yaml", "token: ", "Plum3FjordWaltz", "", "generic-api-key:1"},
		{"a.py", `password = "`, "Plum7Fjord9Waltz", `"`, "generic-api-key:1"},
		{"a.py", `dsn = "user=app password=`, "Plum7Fjord9Waltz", ` port=1"`, "generic-api-key:1"},
		{"a.py", "# password: ", "Plum7Fjord9Waltz", "", "generic-api-key:1"},
		{"a.py", `password = "`, "plum-fjord-waltz-79", `"`, "generic-api-key:1"},
		{"a.py", "key = ", password, "", "generic-api-key:1"},
	} {
		line := tc.start + tc.value + tc.end + "\n"
		if got := places(expect.Must(s.Added(t.Context(), tc.path, nil, []byte(line)))); got != tc.want {
			t.Errorf("%s: got %q, want %q, in %s", tc.path, got, tc.want, line)
		}
	}
}

func TestRandomKeysAreNoLookalikes(t *testing.T) {
	const count = 2000
	for name, key := range map[string]func(seed string) string{
		"letters and digits": func(seed string) string { return noise(seed, 24) },
		"lower case":         func(seed string) string { return strings.ToLower(noise(seed, 32)) },
		"hexadecimal":        func(seed string) string { return digest.Hex(32, seed) },
		"with a prefix":      func(seed string) string { return "shop_live_" + noise(seed, 24) },
	} {
		var lost []string
		for i := range count {
			// Without a digit, gitleaks itself passes over it.
			if k := key(fmt.Sprint(i)); strings.ContainsAny(k, "0123456789") && lookalike("a.py", `key = "`, k) {
				lost = append(lost, k)
			}
		}
		if len(lost) > count/1000 {
			t.Errorf("%s: taken for names: %q", name, lost)
		}
	}
}
