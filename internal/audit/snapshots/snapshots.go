// Package snapshots collects, as a lane goes, copies of what its record will need.
// A deletion takes Evidence and contracts along with the lane, and an edit leaves
// no trace of a contract's earlier text.
package snapshots

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// version of a stored copy.
const version = 1

// The directories of a dossier.
const (
	lanes     = "lanes"
	evidence  = "evidence"
	contracts = "contracts"
)

// Dossier is one lane's.
type Dossier struct {
	blobs *store.Store
	dir   store.Key
}

// Of takes names that are valid in a store's key.
func Of(blobs *store.Store, namespace string, lane types.UID) Dossier {
	return Dossier{blobs, store.DossierKey(namespace, string(lane))}
}

// State is a lane at one moment.
type State struct {
	Lane         *v1alpha1.AgentLane `json:"lane"`
	NamespaceUID types.UID           `json:"namespaceUID"`
}

// Contents are the objects that a dossier holds.
type Contents struct {
	// States are in order, oldest first.
	States    []State
	Evidence  []v1alpha1.Evidence
	Contracts []v1alpha1.BackpressureContract
}

// Add copies a lane, its Evidence, and those of the contracts that its inventory lists.
func (d Dossier) Add(ctx context.Context, state State, issued []v1alpha1.Evidence, inForce []v1alpha1.BackpressureContract) error {
	state.Lane = gate.Upgrade(state.Lane)
	for _, c := range inForce {
		if slices.Contains(state.Lane.Status.Inventory.Contracts, contract.Version(&c)) {
			c.ManagedFields, c.Status = nil, v1alpha1.ContractStatus{}
			if err := put(ctx, d, contracts, fmt.Sprintf("%s-%020d", c.UID, c.Generation), c); err != nil {
				return err
			}
		}
	}
	for _, e := range issued {
		e.ManagedFields = nil
		if err := put(ctx, d, evidence, string(e.UID), e); err != nil {
			return err
		}
	}
	state.Lane = state.Lane.DeepCopy()
	state.Lane.ManagedFields = nil
	// Resource versions are decimal numbers that grow, so padded they sort.
	name := fmt.Sprintf("%040s", state.Lane.ResourceVersion)
	err := put(ctx, d, lanes, name, state)
	if err == nil && state.Lane.Status.Following() {
		d.prune(ctx, d.dir.Join(lanes, name), state.Lane)
	}
	return err
}

// Last returns the newest copy of the lane. Its Lane is nil if there is none.
func (d Dossier) Last(ctx context.Context) (State, error) {
	keys, err := d.keys(ctx, lanes)
	if err != nil || len(keys) == 0 {
		return State{}, err
	}
	return get[State](ctx, d, keys[len(keys)-1])
}

// Read returns all copies.
func (d Dossier) Read(ctx context.Context) (Contents, error) {
	states, errStates := all[State](ctx, d, lanes)
	issued, errEvidence := all[v1alpha1.Evidence](ctx, d, evidence)
	applied, errContracts := all[v1alpha1.BackpressureContract](ctx, d, contracts)
	return Contents{states, issued, applied}, errors.Join(errStates, errEvidence, errContracts)
}

type stored[T any] struct {
	Version int `json:"version"`
	Object  T   `json:"object"`
}

// put keeps the first copy under a name. Later ones differ at most in their metadata.
func put[T any](ctx context.Context, d Dossier, dir, name string, object T) error {
	key := d.dir.Join(dir, name)
	if has, err := d.blobs.Has(ctx, key); has || err != nil {
		return err
	}
	data, err := json.Marshal(stored[T]{version, object})
	if err == nil {
		err = d.blobs.Keep(ctx, key, data)
	}
	if err != nil {
		return fmt.Errorf("storing %s: %w", key, err)
	}
	return nil
}

func get[T any](ctx context.Context, d Dossier, key store.Key) (T, error) {
	var s stored[T]
	data, err := d.blobs.Read(ctx, key)
	if err != nil {
		return s.Object, err
	}
	if err := json.Unmarshal(data, &s); err != nil {
		return s.Object, fmt.Errorf("reading %s: %w", key, err)
	}
	if s.Version != version {
		return s.Object, fmt.Errorf("%s has version %d, and this gateway reads version %d", key, s.Version, version)
	}
	return s.Object, nil
}

func all[T any](ctx context.Context, d Dossier, dir string) ([]T, error) {
	keys, err := d.keys(ctx, dir)
	objects := make([]T, len(keys))
	for i := 0; i < len(keys) && err == nil; i++ {
		objects[i], err = get[T](ctx, d, keys[i])
	}
	return objects, err
}

func (d Dossier) keys(ctx context.Context, dir string) ([]store.Key, error) {
	sizes, err := d.blobs.Sizes(ctx, d.dir.Join(dir))
	return slices.Sorted(maps.Keys(sizes)), err
}
