package program

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

var (
	worthHiding = pattern(runnerNames + `|` + variables + `|^(test(s|ing)?|TEST(ING)?|NODE_ENV|` + toolVariables + `)$`)
	codes       = pattern(`\b(0x[2-7][[:xdigit:]]|1?\d\d)(,(0x[2-7][[:xdigit:]]|1?\d\d)){3,}\b`)
)

// revealed gives the telling name that a string encodes, or else the string.
func revealed(value string) string {
	if len(value) < 4 || len(value) > maxAlias {
		return value
	}
	reversed := []byte(value)
	slices.Reverse(reversed)
	fromHex, _ := hex.DecodeString(value) // what cannot be decoded names nothing
	fromBase64, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	for _, plain := range []string{string(reversed), string(fromHex), string(fromBase64), strings.Map(rot13, value)} {
		if len(plain) >= 4 && worthHiding().MatchString(plain) {
			return plain
		}
	}
	return value
}

func rot13(r rune) rune {
	switch lower := r | 0x20; {
	case lower >= 'a' && lower <= 'm':
		return r + 13
	case lower >= 'n' && lower <= 'z':
		return r - 13
	}
	return r
}

// spelledOut makes a string of the characters' codes that give a telling name.
func spelledOut(text string) string {
	if strings.Count(text, ",") < 3 {
		return text
	}
	return codes().ReplaceAllStringFunc(text, func(list string) string {
		var plain []byte
		for code := range strings.SplitSeq(list, ",") {
			n, _ := strconv.ParseUint(code, 0, 8)
			plain = append(plain, byte(n))
		}
		if len(plain) <= maxAlias && worthHiding().Match(plain) {
			return quote(string(plain))
		}
		return list
	})
}
