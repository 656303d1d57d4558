package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// TestGitHubHour watches 200 pull requests for an hour of simulated time, as the watcher's pod does. Every
// target branch moves ten times, and each minute someone acts on a pull request, which is then read in full.
func TestGitHubHour(t *testing.T) {
	app, key := newGitHubApp()
	for _, tc := range []struct {
		repositories int
		credentials  Credentials
		login        string
	}{{1, Credentials{Token: writeToken}, forgeserver.GitHubUser}, {200, key, forgeserver.GitHubBot}} {
		t.Run(fmt.Sprint(tc.repositories, " repositories"), func(t *testing.T) {
			h := newHour(t, tc.repositories, app, tc.login)
			synctest.Test(t, func(t *testing.T) { h.play(t, tc.credentials) })
		})
	}
}

const hourPulls, hourPeriod = 200, 10 * time.Second

type hour struct {
	githubStage
	names []string
	// moves are trunk's commits to come. Each pull request is at tip.
	moves []string
	tip   string
}

func newHour(t *testing.T, repositories int, app *forgeserver.App, login string) *hour {
	h := &hour{githubStage: newGitHubStage(t)}
	h.tip = h.head()
	h.git("branch", "future", "trunk")
	for i := range 10 {
		h.moves = append(h.moves, h.write("future", "other", fmt.Sprint(i)))
	}
	for i := range repositories {
		name := fmt.Sprint("acme/r", i)
		h.names = append(h.names, name)
		// They share their branches, but nothing that the forge knows.
		expect.NoError(t, os.Symlink(h.dir, filepath.Join(h.dir, "../..", name+".git")))
		h.forge.Edit(name, func(r *forgeserver.Repository) {
			r.App = app
			for range hourPulls / repositories {
				r.Pulls = append(r.Pulls, forgeserver.Pull{Head: "lane", Base: "trunk"})
				forgeserver.PullPart[forgeserver.GitHubPull](r, len(r.Pulls)).Comments = []forgeserver.GitHubComment{{Login: login, Body: commentMarker}}
			}
			*forgeserver.Part[forgeserver.GitHub](r) = forgeserver.GitHub{Computing: 1, Roles: map[string]string{"ann": "write"},
				Teams: map[string]map[string]string{"acme/security": {"ann": "active"}}, Protection: forgeserver.GitHubRules{Checks: map[string]int{StatusContext: 0}}}
		})
	}
	return h
}

// act has the nth event happen, and says to which pull request.
func (h *hour) act(n int) (name string, number int) {
	which := n / 4 * 13 % hourPulls
	name, number = h.names[which%len(h.names)], which/len(h.names)+1
	h.forge.Edit(name, func(r *forgeserver.Repository) {
		p := forgeserver.PullPart[forgeserver.GitHubPull](r, number)
		switch n % 4 {
		case 0:
			// It needs a commit of its own, or the build would be that of the others too.
			r.Pulls[number-1].Head = fmt.Sprint("push", n)
			h.git("branch", r.Pulls[number-1].Head, h.git("commit-tree", "-p", h.tip, "-m", fmt.Sprint(n), "lane^{tree}"))
		case 1:
			g := forgeserver.Part[forgeserver.GitHub](r)
			g.Runs = append(g.Runs, forgeserver.GitHubRun{Commit: h.git("rev-parse", r.Pulls[number-1].Head), Name: "test", Conclusion: "success"})
		case 2:
			p.Reviews = append(p.Reviews, forgeserver.GitHubReview{Login: "ann", State: "APPROVED"})
		case 3:
			p.Reviews[0].State = "DISMISSED"
		}
	})
	return name, number
}

func (h *hour) play(t *testing.T, credentials Credentials) {
	direct := &http.Client{Transport: answering(func(r *http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		h.forge.ServeHTTP(w, r)
		return w.Result(), nil
	})}
	config := func(name string) Config {
		return Config{Kind: GitHub, RepositoryURL: h.server.URL + "/" + name, Credentials: credentials, HTTP: direct}
	}
	var numbers []int
	for i := range hourPulls / len(h.names) {
		numbers = append(numbers, i+1)
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	watcher, changed := &Watcher{Period: hourPeriod}, make(chan string, 100*hourPulls)
	for i, name := range h.names {
		running.Go(func() {
			time.Sleep(hourPeriod * time.Duration(i) / time.Duration(len(h.names)))
			watch := expect.Must(watcher.Watch(ctx, config(name)))
			for last := map[int]Glance(nil); ctx.Err() == nil; {
				next := time.Now().Add(hourPeriod)
				now, err := watch.Glance(ctx, numbers)
				if err != nil && ctx.Err() == nil {
					t.Error(err)
				}
				for number, glance := range now {
					if last != nil && glance != last[number] {
						changed <- fmt.Sprint(name, "#", number)
					}
				}
				last = now
				time.Sleep(time.Until(next))
			}
		})
	}
	var reads, before forgeserver.GitHubUsage
	busiest := 0
	for minute := range 60 {
		if minute%6 == 5 {
			h.git("update-ref", "refs/heads/trunk", h.moves[minute/6])
		}
		// The wait varies, so that events meet every phase of the rounds.
		wait := 11*time.Second + time.Duration(minute%19)*time.Second + time.Millisecond
		time.Sleep(wait)
		name, number := h.act(minute)
		time.Sleep(2 * hourPeriod)
		var got []string
		for len(changed) > 0 {
			got = append(got, <-changed)
		}
		expect.Equal(t, fmt.Sprint("the marks that changed in minute ", minute), got, []string{fmt.Sprint(name, "#", number)})

		synctest.Wait()
		start := h.forge.GitHubUsage()
		client := connect(t, config(name))
		snapshot := expect.Must(client.Read(ctx, number, []string{"acme/security"}))
		expect.Must(client.Builds(ctx, snapshot.Head, snapshot.Base))
		expect.NoError(t, client.SetStatus(ctx, snapshot.Head, Status{State: Pending}))
		expect.NoError(t, client.SetBody(ctx, number, fmt.Sprint(minute)))
		expect.NoError(t, client.KeepComment(ctx, number, fmt.Sprint(minute)))
		end := h.forge.GitHubUsage()
		reads.REST, reads.GraphQL = reads.REST+end.REST-start.REST, reads.GraphQL+end.GraphQL-start.GraphQL
		time.Sleep(time.Minute - wait - 2*hourPeriod)
		busiest, before = max(busiest, h.forge.GitHubUsage().Load-before.Load), h.forge.GitHubUsage()
	}
	stop()
	running.Wait()
	time.Sleep(hourPeriod) // for a round that was waiting
	t.Logf("%d REST requests and %d GraphQL points, of which reading took %d and %d; at most %d secondary points in a minute",
		before.REST, before.GraphQL, reads.REST, reads.GraphQL, busiest)
	if before.REST > 5000/5 || before.GraphQL > 5000/5 || busiest > 900/5 {
		t.Error("that is more than a fifth of a limit")
	}
}
