package protocol

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
)

// MaxEncodedTask keeps under Linux's limit of 128 KiB for one environment variable.
const MaxEncodedTask = 120 << 10

// Encode packs the task for TaskVariable. Base64 also keeps Kubernetes from
// expanding a $(NAME) in what users wrote.
func (t Task) Encode() (string, error) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := cmp.Or(json.NewEncoder(zip).Encode(t), zip.Close()); err != nil {
		return "", err
	}
	encoded := base64.StdEncoding.EncodeToString(packed.Bytes())
	if len(encoded) > MaxEncodedTask {
		return "", fmt.Errorf("the rules, commands and brief take %d KiB compressed, and the limit is %d KiB: shorten the contracts",
			len(encoded)>>10, MaxEncodedTask>>10)
	}
	return encoded, nil
}

// DecodeTask is the inverse of Encode.
func DecodeTask(encoded string) (Task, error) {
	var t Task
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err == nil {
		err = json.NewDecoder(zip).Decode(&t)
	}
	if err != nil {
		return Task{}, fmt.Errorf("reading the task: %w", err)
	}
	if t.Version != Version {
		return Task{}, fmt.Errorf("the task has version %d, and this runner reads version %d", t.Version, Version)
	}
	return t, nil
}
