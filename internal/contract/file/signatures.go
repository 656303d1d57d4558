package file

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const signatureKey = "policySignature"

// yamlLine matches a line with its ending, as the YAML parser counts them.
var yamlLine = regexp.MustCompile(`[^\r\n\x{85}\x{2028}\x{2029}]*(?:\r\n|[\r\n\x{85}\x{2028}\x{2029}]|$)`)

// SetSignatures gives the contracts of a file, in their order, a signature each.
// It edits the text, because encoding it again would lose blank lines and quoting.
// The result is UTF-8.
func SetSignatures(data []byte, signatures []string) ([]byte, error) {
	data = []byte(text.Decode(data))
	var objects []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		objects = append(objects, contractsIn(document.Content[0])...)
	}
	if len(objects) != len(signatures) {
		return nil, errors.New("holds a bare policy, and only a BackpressureContract can carry a signature")
	}
	lines := yamlLine.FindAllString(string(data), -1)
	for i, object := range slices.Backward(objects) { // so that no edit moves the place of the next
		setSignature(lines, object, signatures[i])
	}

	edited := []byte(strings.Join(lines, ""))
	contracts, err := Contracts(edited)
	if err != nil || !slices.EqualFunc(contracts, signatures, func(c *v1alpha1.BackpressureContract, s string) bool { return c.Spec.PolicySignature == s }) {
		return nil, fmt.Errorf("has no place for a signature; write each contract's spec out, not as an alias, and remove any %s that is empty or spans lines", signatureKey)
	}
	return edited, nil
}

func contractsIn(n *yaml.Node) (found []*yaml.Node) {
	switch valueOf(n, "kind").Value {
	case contractKind:
		return []*yaml.Node{n}
	case "List", contractKind + "List":
		for _, item := range valueOf(n, "items").Content {
			found = append(found, contractsIn(item)...)
		}
	}
	return found
}

// setSignature leaves alone what it cannot edit.
func setSignature(lines []string, object *yaml.Node, signature string) {
	replace := func(at *yaml.Node, old, with string) {
		line := []rune(lines[at.Line-1])
		column := min(at.Column-1, len(line))
		lines[at.Line-1] = string(line[:column]) + strings.Replace(string(line[column:]), old, with, 1)
	}
	spec := valueOf(object, "spec")
	if spec.Kind != yaml.MappingNode {
		return
	}
	switch old := valueOf(spec, signatureKey); {
	case !old.IsZero() && old.Value == "":
		replace(old, `""`, `"`+signature+`"`)
	case !old.IsZero():
		replace(old, old.Value, signature)
	case spec.Style&yaml.FlowStyle != 0 && len(spec.Content) == 0:
		replace(spec, "{", fmt.Sprintf("{%q: %q", signatureKey, signature))
	case spec.Style&yaml.FlowStyle != 0:
		replace(spec, "{", fmt.Sprintf("{%q: %q, ", signatureKey, signature))
	default:
		// It goes right below "spec:", so that no comment is parted from its key.
		key := object.Content[slices.Index(object.Content, spec)-1]
		line := lines[key.Line-1]
		ending := cmp.Or(line[len(strings.TrimRight(line, "\r\n")):], "\n")
		lines[key.Line-1] += strings.Repeat(" ", spec.Content[0].Column-1) + signatureKey + ": " + signature + ending
	}
}
