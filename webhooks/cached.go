package webhooks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

const (
	// awaitFor is when the API server gives up on a request. A write that was admitted may never be stored.
	awaitFor = time.Minute
	// cacheTimeout bounds the wait for a cache that is still being filled.
	cacheTimeout = 200 * time.Millisecond
)

// admitFromCache lets a new lane in if the cached contracts and pins do. If they are stale, the lane
// is like one that was created a moment sooner, and the gate holds it to those in force.
// A refusal is never taken from the cache, nor is a decision or an amendment judged by it.
func (a admitter) admitFromCache(ctx context.Context, workspace string, change decisions.Change) (warnings []string, admitted bool) {
	if change.Old != nil {
		return nil, false
	}
	brief, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	contracts, pins, err := a.inForce(brief, a.cache, workspace)
	if err != nil || !a.cache.caughtUp(contracts, workspace, a.OperatorNamespace) {
		return nil, false
	}
	warnings, err = a.judge(change, contracts, pins)
	return warnings, err == nil
}

// contractCache is all that admission remembers of contracts: the manager's copies, and their compiled rules.
type contractCache struct {
	client.Reader
	compiled *lru.Cache[string, *policy.Policy]
	mutex    sync.Mutex
	// awaited are the writes that the copies may not show yet. They make a rule refuse the lane that is applied along with it.
	awaited []awaitedWrite
}

func newContractCache(copies client.Reader) *contractCache {
	compiled, _ := lru.New[string, *policy.Policy](16) // it fails only for a size below 1
	return &contractCache{Reader: copies, compiled: compiled}
}

// compile knows contracts by their versions, so it cannot answer with the rules of another version.
func (c *contractCache) compile(terms contract.Terms) (*policy.Policy, error) {
	var versions strings.Builder
	for _, applied := range terms.Applied {
		// A generation alone comes round again once etcd is restored from a backup.
		fmt.Fprintln(&versions, applied.UID, applied.Generation, applied.ResourceVersion)
	}
	if compiled, ok := c.compiled.Get(versions.String()); ok {
		return compiled, nil
	}
	compiled, err := policy.Compile(terms.Rules())
	if err == nil {
		c.compiled.Add(versions.String(), compiled)
	}
	return compiled, err
}

type awaitedWrite struct {
	namespace  string
	uid        types.UID
	generation int64
	until      time.Time
}

func (w awaitedWrite) over() bool { return time.Now().After(w.until) }

func (w awaitedWrite) shownBy(c v1alpha1.BackpressureContract) bool {
	return c.UID == w.uid && c.Generation >= w.generation
}

// await notes a contract that was just admitted.
func (c *contractCache) await(namespace string, written *v1alpha1.BackpressureContract) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.awaited = append(slices.DeleteFunc(c.awaited, awaitedWrite.over), awaitedWrite{namespace, written.UID, written.Generation, time.Now().Add(awaitFor)})
}

// caughtUp reports whether the contracts of some namespaces show every write that is awaited there.
func (c *contractCache) caughtUp(contracts []v1alpha1.BackpressureContract, namespaces ...string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return !slices.ContainsFunc(c.awaited, func(w awaitedWrite) bool {
		return slices.Contains(namespaces, w.namespace) && !w.over() && !slices.ContainsFunc(contracts, w.shownBy)
	})
}
