package scan

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	uuid = regexp.MustCompile(`^(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.?$`)
	// standard matches the names of algorithms, encodings and number types that have digits in them.
	standard = regexp.MustCompile(`(?i)(?:ed|x|curve)(?:25519|448)|x\.?50[09]|(?:sec[pt]|nistp|p-?)(?:192|224|256|384|521)(?:[rk]1)?|` +
		`(?:sha3?|aes|[ehpr]s|a)[-_]?(?:128|192|224|256|384|512)|sha-?1|md5|rsa[-_]?(?:1024|2048|3072|4096)|pkcs(?:1[12]?|[578])|pbkdf2|argon2|blake[23]|` +
		`chacha20|poly1305|base(?:32|58|64)|utf-?(?:8|16)|(?:int|float)(?:8|16|32|64)|oauth[12]|fido2|u2f|ipv[46]|saml2`)
	nameParts = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	// keyHash names what identifies a public key.
	keyHash = regexp.MustCompile(`(?i)key[-_]?(?:hash|fingerprint)[\w-]*\W+$`)
	// joinedWords is a constant's or a file's name. A passphrase looks the same, but for what it is called.
	joinedWords = regexp.MustCompile(`^(?:(?:[A-Za-z]{1,12}|[A-Za-z0-9]{1,8})(?:[_.-]+|$)){3,}$`)
	chosen      = regexp.MustCompile(`(?i)passw|secret|cred|token`)

	// In these languages, a word outside quotes and comments is a name.
	sourceFiles = strings.Fields(".c .cc .cpp .cs .dart .go .h .hpp .java .js .jsx .kt .mjs .php .py .pyi .rb .rs .scala .swift .ts .tsx")
	inText      = regexp.MustCompile("[\"'`]\\s*$|//|/\\*|#|^\\s*\\*|^\\s*(?:export )?[A-Z_]+=$")
)

// lookalike reports whether what the generic rule found is a UUID or a name in a
// program. A vendor's own rule is not asked, so it still finds a token that is a
// UUID. start is the line up to the value.
func lookalike(file, start, value string) bool {
	if uuid.MatchString(value) || keyHash.MatchString(start) {
		return true
	}
	rest := standard.ReplaceAllString(value, "_")
	if !madeOfWords(rest) {
		return false
	}
	// gitleaks takes nothing without a digit for a secret, and a standard's digits are no more random.
	if !strings.ContainsAny(rest, "0123456789") || joinedWords.MatchString(value) && !chosen.MatchString(start) {
		return true
	}
	return slices.Contains(sourceFiles, strings.ToLower(path.Ext(file))) && !inText.MatchString(start) &&
		strings.Count(start, `"`)%2+strings.Count(start, "'")%2+strings.Count(start, "`")%2 == 0
}

// madeOfWords tells a name from random characters, which change between digits
// and the two letter cases every two or so.
func madeOfWords(s string) bool {
	if strings.ContainsAny(s, "+/=") {
		return false
	}
	parts, size, numbers := nameParts.FindAllString(s, -1), 0, 0
	for _, part := range parts {
		if size += len(part); part[0] <= '9' {
			numbers++
		}
	}
	return numbers <= 2 && size >= 3*len(parts)
}
