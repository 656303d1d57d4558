package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var (
	errNotWatcher = &refusal{http.StatusForbidden, "this pod is not that workspace's watcher"}
	errLongList   = &refusal{http.StatusRequestEntityTooLarge,
		fmt.Sprintf("a workspace may watch %d pull requests in %d repositories", protocol.MaxWatchedPulls, protocol.MaxWatchedRepositories)}
)

// heard is what a watcher last said.
type heard struct {
	Pod     string           `json:"pod"`
	Glances protocol.Glances `json:"glances"`
}

func (m *service) watchNotes(workspace string) (note[protocol.WatchList], note[heard]) {
	return note[protocol.WatchList]{m.Blobs, store.WatchKey(workspace, protocol.CallList)}, note[heard]{m.Blobs, store.WatchKey(workspace, protocol.CallGlances)}
}

// takeList serves the manager.
func (m *service) takeList(w http.ResponseWriter, r *http.Request) error {
	ctx, workspace := r.Context(), laneIn(r).Namespace
	if len(validation.IsDNS1123Label(workspace)) > 0 {
		return &refusal{http.StatusBadRequest, "the namespace is not a Kubernetes name"}
	}
	r.Body = http.MaxBytesReader(w, r.Body, protocol.MaxWatchSize)
	list, err := readJSON[protocol.WatchList](w, r)
	if err != nil {
		return err
	}
	pulls := 0
	for _, watched := range list.Repositories {
		pulls += len(watched.Numbers)
	}
	if pulls > protocol.MaxWatchedPulls || len(list.Repositories) > protocol.MaxWatchedRepositories {
		return errLongList
	}
	lists, glances := m.watchNotes(workspace)
	if list.Pod == "" {
		if err := errors.Join(lists.remove(ctx), glances.remove(ctx)); err != nil {
			return err
		}
		return writeJSON(w, protocol.WatchReport{})
	}
	if err := lists.write(ctx, list); err != nil {
		return err
	}
	last, err := glances.read(ctx)
	if err != nil {
		return err
	}
	if last.Value.Pod != list.Pod {
		return writeJSON(w, protocol.WatchReport{})
	}
	return writeJSON(w, protocol.WatchReport{Beat: last.Written.UnixNano(), Glances: last.Value.Glances})
}

// takeGlances serves the watcher.
func (m *service) takeGlances(w http.ResponseWriter, r *http.Request) error {
	ctx, workspace := r.Context(), laneIn(r).Namespace
	who, err := m.identify(r)
	if err != nil {
		return err
	}
	list, err := m.listFor(ctx, who, workspace)
	if err != nil {
		return err
	}
	r.Body = http.MaxBytesReader(w, r.Body, protocol.MaxWatchSize)
	seen, err := readJSON[protocol.Glances](w, r)
	if err != nil {
		return err
	}
	_, glances := m.watchNotes(workspace)
	if err := glances.write(ctx, heard{list.Pod, seen.Within(list)}); err != nil {
		return err
	}

	s, err := m.currentSettings(ctx)
	orders := protocol.WatchOrders{Repositories: map[string]protocol.Watched{}, CA: s.ca}
	if err != nil && refusalFor(err).status != http.StatusFailedDependency {
		return err
	} else if err != nil {
		orders.Problem = err.Error()
	}
	for id, watched := range list.Repositories {
		host, err := egress.OfURL(watched.API)
		orders.Repositories[id] = protocol.Watched{Numbers: watched.Numbers, Tunnel: err == nil && s.proxied(host)}
	}
	return writeJSON(w, orders)
}

// listFor fails unless a pod is the one that the manager has named as a workspace's watcher.
func (m *service) listFor(ctx context.Context, who pod, workspace string) (protocol.WatchList, error) {
	if who.namespace != workspace || who.name != protocol.WatcherPod {
		return protocol.WatchList{}, errNotWatcher
	}
	lists, _ := m.watchNotes(workspace)
	list, err := lists.read(ctx)
	switch {
	case err != nil:
		return protocol.WatchList{}, err
	case list.Value.Pod == "":
		return protocol.WatchList{}, errUnrecorded
	case list.Value.Pod != string(who.uid):
		return protocol.WatchList{}, errNotWatcher
	}
	return list.Value, nil
}

// watcherGrant takes the hosts from the contracts. The list, which lies in the store, can only narrow them.
func (m *service) watcherGrant(ctx context.Context, who pod) (grant, error) {
	list, err := m.listFor(ctx, who, who.namespace)
	if err != nil {
		return grant{}, err
	}
	contracts, err := m.contracts(ctx, who.namespace, who.namespace)
	if err != nil {
		return grant{}, err
	}
	g := grant{forges: map[egress.Destination]bool{}}
	for _, c := range contracts {
		for _, repo := range c.Spec.Repositories {
			if _, watched := list.Repositories[protocol.WatchID(repo.URL)]; !watched {
				continue
			}
			if host, err := (grant{terms: contract.Terms{Repository: repo}}).forgeHost(); err == nil {
				g.forges[host] = true
			}
		}
	}
	return g, nil
}
