package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

// Watcher makes the watches of many repositories. It is safe for concurrent use.
//
// GitHub's limits have no room for a request for each repository, so there the repositories that
// have the same credentials share one round in each Period, and a Glance waits for the next round.
type Watcher struct {
	Period time.Duration

	mu     sync.Mutex
	rounds map[githubAccount]*githubRounds
}

// githubAccount is what repositories must have in common to be in one query.
type githubAccount struct {
	api, transport string
	credentials    Credentials
	// owner is set for an App, which has an installation for each.
	owner string
}

// Watch starts to watch a repository.
func (w *Watcher) Watch(ctx context.Context, config Config) (Watch, error) {
	if config.Kind != GitHub {
		client, err := Connect(ctx, config)
		if err != nil {
			return Watch{}, err
		}
		return client.Watch(), nil
	}
	site, err := locate(config.Kind, config.RepositoryURL, config.APIURL)
	if err != nil {
		return Watch{}, &lasting{ErrRefused, err.Error()}
	}
	token, app, err := tokenSource(config, site)
	if err != nil {
		return Watch{}, &lasting{ErrAccess, err.Error()}
	}
	account := githubAccount{api: site.api.String(), transport: fmt.Sprintf("%p", cmp.Or(config.HTTP, http.DefaultClient).Transport), credentials: config.Credentials}
	if app != nil {
		account.owner = strings.ToLower(site.owner())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.rounds == nil {
		w.rounds = map[githubAccount]*githubRounds{}
	}
	if w.rounds[account] == nil {
		w.rounds[account] = newGitHubRounds(newAPI(config, site, token), app, w.Period)
	}
	rounds := w.rounds[account]
	return Watch{func(ctx context.Context, numbers []int) (map[int]Glance, error) {
		return rounds.join(ctx, &githubAsk{site: site, numbers: numbers})
	}}, nil
}
