// Package file reads policy from a file, with no API server to check it.
package file

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
)

// MaxSize is the size in bytes of the largest file that Load reads.
const MaxSize = 4 << 20

const contractKind = "BackpressureContract"

// bareSpellings are the keys that a bare policy may spell in another way.
var bareSpellings = map[string]string{"on_paths": "onPaths", "test_coverage_delta": "testCoverageDelta"}

// Load returns the contracts in a YAML or JSON file. A bare policy, with forbid
// and require at the top, comes back as a contract that holds only it.
// Objects of other kinds are skipped, but no key of a policy ever is.
func Load(data []byte) ([]*v1alpha1.BackpressureContract, error) {
	contracts, err := Contracts(data)
	if err == nil && !slices.ContainsFunc(contracts, hasRules) {
		return nil, errors.New("holds no policy; write forbid or require at the top, or a BackpressureContract with spec.policy")
	}
	return contracts, err
}

// Contracts is Load for a caller that can do without any rule.
func Contracts(data []byte) ([]*v1alpha1.BackpressureContract, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("is larger than %d MiB; keep only the policy in it", MaxSize>>20)
	}
	var contracts []*v1alpha1.BackpressureContract
	source := strings.Split(string(data), "\n")
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for number := 1; ; number++ {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, fmt.Errorf(`%w; save it as UTF-8, indent with spaces, and quote values such as "**/auth/**", "@scope/name" and ">= 0"`, err)
		}
		markJoined(&document, source)
		found, err := loadObject(document.Content[0])
		if err != nil {
			return nil, err
		}
		for _, c := range found {
			if c.Name == "" && len(contracts) > 0 {
				// Otherwise two rules would both be called forbid[0].
				c.Name = fmt.Sprintf("document-%d", number)
			}
			contracts = append(contracts, c)
		}
	}
	return contracts, nil
}

func hasRules(c *v1alpha1.BackpressureContract) bool {
	return len(c.Spec.Policy.Forbid)+len(c.Spec.Policy.Require)+len(contract.Rules(c).Require) > 0
}

func loadObject(n *yaml.Node) ([]*v1alpha1.BackpressureContract, error) {
	if n.Tag == "!!null" {
		return nil, nil
	}
	if n.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("line %d: expected a contract, or the keys forbid and require", n.Line)
	}
	// A missing --- would hide a contract inside the object before it.
	if err := uniqueKeys(n); err != nil {
		return nil, err
	}
	kind, apiVersion := valueOf(n, "kind"), valueOf(n, "apiVersion")
	ours := strings.HasPrefix(strings.ToLower(apiVersion.Value), v1alpha1.GroupVersion.Group)
	switch {
	case kind.Value == contractKind:
		if want := v1alpha1.GroupVersion.String(); apiVersion.Value != want {
			return nil, fmt.Errorf("line %d: apiVersion is %q; write %s", max(n.Line, apiVersion.Line), apiVersion.Value, want)
		}
		return loadContract(n)
	case kind.Value == "" && (ours || !valueOf(n, "spec").IsZero()):
		return nil, fmt.Errorf("line %d: the key kind is missing; write kind: %s", n.Line, contractKind)
	case kind.Value == "", !valueOf(n, "forbid").IsZero(), !valueOf(n, "require").IsZero():
		return loadBare(n)
	case kind.Value == "List", kind.Value == contractKind+"List":
		return loadItems(valueOf(n, "items"))
	case strings.EqualFold(kind.Value, contractKind), ours && kind.Value != "AgentLane" && kind.Value != "Evidence":
		return nil, fmt.Errorf("line %d: unknown kind %q; write %s", kind.Line, kind.Value, contractKind)
	}
	return nil, nil
}

func loadItems(items *yaml.Node) ([]*v1alpha1.BackpressureContract, error) {
	var contracts []*v1alpha1.BackpressureContract
	for _, item := range items.Content {
		found, err := loadObject(item)
		if err != nil {
			return nil, err
		}
		contracts = append(contracts, found...)
	}
	return contracts, nil
}

func loadContract(n *yaml.Node) ([]*v1alpha1.BackpressureContract, error) {
	c := &v1alpha1.BackpressureContract{}
	at, err := decode(n, nil, c)
	if err != nil {
		return nil, err
	}
	return []*v1alpha1.BackpressureContract{c}, at.invalid(contract.ValidatePatterns(c.Spec))
}

func loadBare(n *yaml.Node) ([]*v1alpha1.BackpressureContract, error) {
	c := &v1alpha1.BackpressureContract{}
	at, err := decode(n, bareSpellings, &c.Spec.Policy)
	if err != nil {
		return nil, err
	}
	return []*v1alpha1.BackpressureContract{c}, at.invalid(contract.ValidatePolicy(c.Spec.Policy, nil))
}

// valueOf returns the value of a mapping's key, or a zero node.
func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return &yaml.Node{}
}

const (
	// joinedMark takes the place of a node's comment, and no comment can equal it.
	joinedMark = "joined"
	// foldedAt is the column after which kubectl itself breaks a value at a blank.
	foldedAt = 80
)

// markJoined marks the unquoted values that go on in the next line, which YAML
// joins with a blank. In a list of patterns, that line has lost its dash.
func markJoined(n *yaml.Node, source []string) {
	if n.Kind == yaml.ScalarNode && n.Style == 0 && n.Line <= len(source) && strings.Contains(n.Value, " ") {
		line := source[n.Line-1]
		first, _, _ := strings.Cut(n.Value, " ")
		if len(line) <= foldedAt && strings.Contains(line, first) && !strings.Contains(line, n.Value) {
			n.LineComment = joinedMark
		}
	}
	for _, child := range n.Content {
		markJoined(child, source)
	}
}
