package model

import (
	"bytes"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// minSecretSize is the size below which a key is a placeholder, such as "none",
// that a model may well write by itself.
const minSecretSize = 12

// apiKey is empty if the provider needs none.
type apiKey string

// newKey drops what editors and echo add to a file.
func newKey(saved string) apiKey { return apiKey(text.Trim(saved)) }

func (k apiKey) fitsHeader() bool {
	return !strings.ContainsFunc(string(k), func(r rune) bool { return r < ' ' || r > '~' })
}

// redact removes the key, as it stands and as JSON or a URL would spell it.
func (k apiKey) redact(data []byte) []byte {
	if k == "" {
		return data
	}
	key := string(k)
	quoted, _ := json.Marshal(key) // a string always encodes
	for _, spelling := range []string{key, string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(key, "/", `\/`), url.QueryEscape(key)} {
		if bytes.Contains(data, []byte(spelling)) {
			data = bytes.ReplaceAll(data, []byte(spelling), []byte("[redacted]"))
		}
	}
	return data
}

// redactAnswer is for what may be the model's own words.
func (k apiKey) redactAnswer(data []byte) []byte {
	if len(k) < minSecretSize {
		return data
	}
	return k.redact(data)
}
