package forge

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestFollowingOnRealGitea(t *testing.T) {
	server := startGiteaStage(t)
	runFollowing(t, func(t *testing.T) followStage { return server.fresh(t) })
	for _, tests := range []map[string]func(*testing.T, giteaStage){giteaFollowing, giteaPeople, giteaActions} {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, server.fresh(t)) })
		}
	}
}

type roundTrip func(*http.Request) (*http.Response, error)

func (f roundTrip) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

var giteaFollowing = map[string]func(*testing.T, giteaStage){
	"each rule holds it, as Gitea's own answer does": func(t *testing.T, g giteaStage) {
		head, admin := g.head(), g
		admin.bot = g.write
		held := func(s giteaStage, want string) {
			t.Helper()
			expect.Equal(t, "Held", snapshotOf(t, s).Held, want)
			if want != "" {
				notMerged(t, connect(t, s.config()).Merge(t.Context(), 1, head, "Merge"))
			}
		}
		settles(t, g, "no conflict", mergesCleanly)
		held(admin, "a required build has not passed")
		g.build(head, "test", Success)
		held(g, "")
		g.protect(object{"required_approvals": 1, "block_on_rejected_reviews": true, "block_on_official_review_requests": true})
		g.review("eve", Approval, "")
		held(g, "it has 0 of 1 required approvals")
		g.review("ann", Approval, "")
		g.review("bob", Objection, "No")
		held(admin, "changes are requested")
		g.dismiss("bob")
		held(admin, "")
		g.do("POST", g.repo+"/pulls/1/requested_reviewers", object{"reviewers": []string{"bob"}}, nil)
		held(admin, "a requested review is missing")
		g.do("PATCH", g.repo+"/pulls/1", object{"title": "WIP: Fix"}, nil)
		held(g, "it is a draft")
		expect.Equal(t, "Draft", snapshotOf(t, g).Draft, true)
	},
	"it is behind only where a rule says so, and finding out merges nothing": func(t *testing.T, g giteaStage) {
		head, admin, client := g.head(), g, connect(t, g.config())
		admin.bot = g.write
		g.do("PATCH", g.repo, object{"has_pull_requests": true, "allow_fast_forward_only_merge": true}, nil)
		g.build(head, "test", Success)
		g.commit(object{"branch": "trunk"})
		for _, s := range []giteaStage{g, admin} {
			if got := settles(t, s, "no conflict", mergesCleanly); got.Behind || got.State != Open {
				t.Errorf("with no rule: %+v", got)
			}
		}
		g.protect(object{"block_on_outdated_branch": true, "enable_status_check": true, "status_check_contexts": []string{"test", StatusContext}})
		settles(t, admin, "the rule", func(s Snapshot) bool { return s.Behind && !s.MayConflict })
		mark := func() string { return expect.Must(client.Watch().Glance(t.Context(), []int{1}))[1].Mark }
		before := mark()
		expect.NoError(t, pass(t.Context(), client, head))
		expect.Equal(t, "whether the gate's success changes the mark", mark() != before, true)
		settles(t, g, "the refusal", func(s Snapshot) bool { return s.Behind })
		notMerged(t, client.Merge(t.Context(), 1, head, "Merge"), "behind")
		g.do("POST", g.repo+"/pulls/1/update", nil, nil)
		settles(t, admin, "the update", func(s Snapshot) bool { return !s.Behind && s.Head != head })
	},
	"each method merges, and a later push is not taken for what was merged": func(t *testing.T, g giteaStage) {
		for method, parents := range map[MergeMethod]int{"Merge": 2, "Squash": 1, "Rebase": 1} {
			g := g.fresh(t)
			head := g.head()
			g.build(head, "test", Success)
			g.commit(object{"branch": "trunk"})
			settles(t, g, "no conflict", mergesCleanly)
			expect.NoError(t, connect(t, g.config()).Merge(t.Context(), 1, head, method))
			g.push()
			var tip struct {
				SHA     string
				Parents []any
			}
			g.do("GET", g.repo+"/git/commits/trunk", nil, &tip)
			expect.Equal(t, "the parents", len(tip.Parents), parents)
			expect.Equal(t, string(method), snapshotOf(t, g), Snapshot{State: Merged, Head: head, Base: "trunk", MergeCommit: tip.SHA, MergedBy: "bot"},
				cmpopts.IgnoreFields(Snapshot{}, "MayConflict"))
		}
	},
	"a method that the repository forbids is named": func(t *testing.T, g giteaStage) {
		g.do("PATCH", g.repo, object{"has_pull_requests": true, "allow_squash_merge": false}, nil)
		g.build(g.head(), "test", Success)
		settles(t, g, "no conflict", mergesCleanly)
		notMerged(t, connect(t, g.config()).Merge(t.Context(), 1, g.head(), "Squash"), "squash is not allowed")
	},
	"required builds are matched by pattern, on every page": func(t *testing.T, g giteaStage) {
		head := g.head()
		g.protect(object{"enable_status_check": true, "status_check_contexts": []string{"ci* (push)", "{lint,vet}", "e2e-?", "lanekeeper/*"}})
		for name, state := range map[string]State{"ci / unit (push)": "error", "ci / docs (push)": "skipped", "vet": "warning", "extra": Failure, "slow": Pending} {
			g.build(head, name, state)
		}
		builds := func() []Build { return expect.Must(connect(t, g.config()).Builds(t.Context(), head, "trunk")) }
		expect.Equal(t, "the builds", builds(), []Build{
			{Name: "ci / docs (push)", State: Success, Required: true}, {Name: "ci / unit (push)", State: Failure, Required: true},
			{Name: "extra", State: Failure}, {Name: "slow", State: Pending}, {Name: "vet", State: Success, Required: true},
			{Name: "e2e-?", State: Pending, Required: true},
		}, cmpopts.EquateComparable(Build{}))
		g.protect(object{"enable_status_check": false})
		if got := builds(); len(got) != 5 || got[0].Required {
			t.Errorf("with no rule: %+v", got)
		}
		g.branch("release/1#a")
		expect.Equal(t, "into another branch", len(expect.Must(connect(t, g.config()).Builds(t.Context(), head, "release/1#a"))), 5)
	},
	"unfinished reviews hide no later one, and part of an ID is no commit": func(t *testing.T, g giteaStage) {
		for _, login := range []string{"eve", "bob"} {
			g.as(login).do("POST", g.repo+"/pulls/1/reviews", object{"event": "PENDING", "body": "x", "comments": []object{{"path": "notes", "new_position": 1, "body": "/lane unsent"}}}, nil)
		}
		g.as("ann").do("POST", g.repo+"/pulls/1/reviews", object{"event": "APPROVED", "commit_id": g.head()[:12], "body": "/lane and a test"}, nil)
		hears(t, g, "the remarks", Remark{Kind: Approval, Login: "ann", Teams: securityTeam, Text: "/lane and a test"}, Remark{Kind: Instruction, Login: "ann", Text: "and a test"})
	},
	"a comment whose answer is lost is not repeated": func(t *testing.T, g giteaStage) {
		config, writes := g.config(), 0
		config.HTTP = &http.Client{Transport: roundTrip(func(r *http.Request) (*http.Response, error) {
			response, err := http.DefaultTransport.RoundTrip(r)
			if r.Method == http.MethodGet || err != nil {
				return response, err
			}
			writes++
			return nil, fmt.Errorf("lost: %v", response.Body.Close()) //nolint:errorlint // it is nil
		})}
		for range 2 {
			expect.NoError(t, connect(t, config).KeepComment(t.Context(), 1, "Waiting\r\n"))
		}
		expect.Equal(t, "the writes and comments", []int{writes, len(g.said("bot"))}, []int{1, 1})
	},
	"many pull requests cost a listing and a few more requests": func(t *testing.T, g giteaStage) {
		const many = giteaTurns + 4
		numbers := []int{1}
		for number := 2; number <= many; number++ {
			g.propose(fmt.Sprint("fix-", number), fmt.Sprint("file-", number))
			numbers = append(numbers, number)
		}
		config, asked := g.config(), map[string]int{}
		config.HTTP = &http.Client{Transport: roundTrip(func(r *http.Request) (*http.Response, error) {
			asked[r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:]]++
			return http.DefaultTransport.RoundTrip(r)
		})}
		config.Credentials.Token = g.token("bot", "read:repository,read:issue")
		settles(t, g, "no conflict", mergesCleanly)
		watch := giteaWatch{connect(t, config).dialect.(gitea), map[int]*giteaKnown{}}
		// The first pull request is never one whose turn it is.
		glance := func(numbers ...int) map[int]Glance {
			if first := watch.known[1]; first != nil {
				first.read = time.Now()
			}
			clear(asked)
			return expect.Must(watch.glance(t.Context(), numbers))
		}
		last := glance(numbers...)[1]
		expect.Equal(t, "the mark by itself", expect.Must(connect(t, config).Watch().Glance(t.Context(), []int{1}))[1], last)
		expect.Within(t, time.Minute, "a cheap glance", func() bool { glance(numbers...); return asked["reviews"] == giteaTurns && asked["pulls"] == many/2 })
		expect.NoError(t, connect(t, g.config()).KeepComment(t.Context(), 1, "Waiting"))
		expect.NoError(t, connect(t, g.config()).SetBody(t.Context(), 1, "Waiting"))
		expect.Equal(t, "after the client's own writes", glance(numbers...)[1], last)
		for i, event := range []func(){
			func() { g.review("ann", Approval, "") }, func() { g.dismiss("ann") }, func() { g.say("ann", "/lane one") },
			func() { g.say("ann", "/lane two") }, func() { g.build(g.head(), "test", Failure) }, g.close,
		} {
			event()
			now := glance(numbers...)[1]
			expect.Equal(t, fmt.Sprint("whether event ", i, " changes the mark"), now.Mark != last.Mark, true)
			last = now
		}
		expect.Equal(t, "the closed one and a missing one", []bool{last.Ended, glance(999)[999].Ended}, []bool{true, true})
	},
}
