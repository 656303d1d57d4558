package signature

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",namespace=lanekeeper-system,resources=configmaps,resourceNames=lanekeeper-owners,verbs=get;list;watch

// ConfigMap holds the pins, in the operator's namespace. They are not on the
// workspace's Namespace, which a wildcard role bound inside it may change.
const ConfigMap = "lanekeeper-owners"

const pemBegin, pemEnd = "-----BEGIN ", "-----END "

// Pins holds what is pinned, by namespace. A namespace that is not in it needs no signatures.
type Pins map[string]Pin

// Pin is what a cluster administrator asks of one namespace's contracts.
type Pin struct {
	Keys []Key
	// Required names the contracts that may not be missing.
	Required []string
	// NotBefore voids the signatures that were made earlier.
	NotBefore time.Time
	// Fault is why the pin cannot be read. Nothing satisfies it then.
	Fault error
}

// Read returns the pins that bear on a workspace: its own, and those of the operator's namespace.
func Read(ctx context.Context, reader client.Reader, workspace, operatorNamespace string) (Pins, error) {
	var stored corev1.ConfigMap
	if err := reader.Get(ctx, client.ObjectKey{Namespace: operatorNamespace, Name: ConfigMap}, &stored); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading the pinned keys: %w", err)
	}
	return Parse(&stored, workspace, operatorNamespace), nil
}

// Parse reads the entries for some namespaces. An entry is named after its
// namespace, up to the first dot, and the entries for one namespace add up.
func Parse(stored *corev1.ConfigMap, namespaces ...string) Pins {
	// kubectl puts a file that is not UTF-8 into binaryData, and that must not unpin a workspace.
	names := slices.AppendSeq(slices.Collect(maps.Keys(stored.Data)), maps.Keys(stored.BinaryData))
	slices.Sort(names)
	pins := Pins{}
	for _, name := range names {
		namespace, _, _ := strings.Cut(strings.ToLower(name), ".")
		if !slices.Contains(namespaces, namespace) {
			continue
		}
		pin := pins[namespace]
		if err := pin.add(append([]byte(stored.Data[name]), stored.BinaryData[name]...)); err != nil {
			pin.Fault = fmt.Errorf("entry %s, %w", name, err)
		}
		pins[namespace] = pin
	}
	for namespace, pin := range pins {
		if pin.Fault == nil && len(pin.Keys) == 0 {
			pin.Fault = errors.New("there is no key")
			pins[namespace] = pin
		}
	}
	return pins
}

func (p *Pin) add(entry []byte) error {
	lines := Lines(entry)
	for i := 0; i < len(lines); i++ {
		first := i
		if strings.HasPrefix(lines[i], pemBegin) {
			i += max(0, slices.IndexFunc(lines[i:], func(line string) bool { return strings.HasPrefix(line, pemEnd) }))
		}
		if err := p.addItem(strings.Join(lines[first:i+1], "\n")); err != nil {
			return fmt.Errorf("line %d: %w", first+1, err)
		}
	}
	return nil
}

func (p *Pin) addItem(item string) error {
	uncommented, _, _ := strings.Cut(item, "#")
	words := strings.Fields(uncommented)
	if len(words) == 0 {
		return nil
	}
	switch value := strings.Join(words[1:], " "); strings.ToLower(words[0]) {
	case "version":
		if value != "1" {
			return errors.New("this release reads only version 1")
		}
	case "require":
		if len(validation.IsDNS1123Subdomain(value)) > 0 {
			return errors.New("require takes the name of one contract")
		}
		p.Required = append(p.Required, value)
	case "not-before":
		at, err := time.Parse(time.RFC3339, value)
		if err != nil {
			return errors.New("not-before takes a time such as 2026-01-31T09:00:00Z")
		}
		if at.After(p.NotBefore) {
			p.NotBefore = at
		}
	default:
		key, err := ParseKey(item)
		if err != nil {
			return err
		}
		p.Keys = append(p.Keys, key)
	}
	return nil
}
