package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A GraphQL query costs a point for each hundred connections, rounded, whichever repositories they are in.
// REST would take several requests for each pull request, and even those that answer 304 count as load.
const (
	pullsPerQuery       = 100
	connectionsPerPoint = 149
)

// githubMemory is for how many rounds a pull request is remembered that nobody asks about.
const githubMemory = 30

// githubAsk is a question about one repository's pull requests, and then its answer.
type githubAsk struct {
	site    site
	numbers []int
	glances map[int]Glance
	err     error
}

// githubTarget is a pull request, with its repository as graphRepository gives it.
type githubTarget struct {
	repository string
	number     int
}

// githubLook is one pull request's part of a query, and then of its answer.
type githubLook struct {
	githubTarget
	ask             *githubAsk
	reviews, builds bool
	// sight is nil if there is no such pull request.
	sight *githubSight
	err   error
}

type githubKnown struct {
	mark  githubMark
	round int
}

// githubGlancer glances at pull requests of any repositories that one token may read.
type githubGlancer struct {
	api   *api
	round int
	known map[githubTarget]githubKnown
}

func newGitHubGlancer(a *api) *githubGlancer {
	return &githubGlancer{api: a, known: map[githubTarget]githubKnown{}}
}

func (g github) glancer() func(context.Context, []int) (map[int]Glance, error) {
	glancer := newGitHubGlancer(g.api)
	return func(ctx context.Context, numbers []int) (map[int]Glance, error) {
		ask := &githubAsk{site: g.api.site, numbers: numbers}
		glancer.answer(ctx, []*githubAsk{ask})
		return ask.glances, ask.err
	}
}

// answer takes one round. What is wrong with one repository is an error for that one alone.
func (g *githubGlancer) answer(ctx context.Context, asks []*githubAsk) {
	g.round++
	maps.DeleteFunc(g.known, func(_ githubTarget, k githubKnown) bool { return g.round-k.round > githubMemory })
	var all []*githubLook
	for _, ask := range asks {
		ask.glances = map[int]Glance{}
		for _, number := range ask.numbers {
			all = append(all, &githubLook{githubTarget: githubTarget{graphRepository(ask.site), number}, ask: ask})
		}
	}
	var err error
	for looks := range slices.Chunk(all, pullsPerQuery) {
		if _, limited := errors.AsType[*RateLimited](err); !limited {
			err = g.query(ctx, looks)
		}
		for _, look := range looks {
			switch failure := cmp.Or(err, look.err); {
			case failure != nil:
				look.ask.err = failure
			case look.sight == nil:
				look.ask.glances[look.number] = Glance{Mark: "missing", Ended: true}
			default:
				mark, glance := look.sight.mark(g.known[look.githubTarget].mark, look.builds)
				g.known[look.githubTarget], look.ask.glances[look.number] = githubKnown{mark, g.round}, glance
			}
		}
	}
}

func (g *githubGlancer) query(ctx context.Context, looks []*githubLook) error {
	query, aliases := []byte("query {\n"), map[string]*githubLook{}
	for i, look := range looks {
		// Reviews and builds take turns in a query that is too long to have both for one point.
		last, known := g.known[look.githubTarget]
		both := !known || last.round < g.round-1 || 2*len(looks) <= connectionsPerPoint
		look.reviews, look.builds = both || g.round%2 == 0, both || g.round%2 == 1
		alias, wanted := fmt.Sprint("p", i), githubGlanceFields
		if look.reviews {
			wanted += " " + githubReviewFields
		}
		if look.builds {
			wanted += " " + githubBuildFields
		}
		aliases[alias] = look
		query = fmt.Appendf(query, "%s: %s { pullRequest(number: %d) { %s } }\n", alias, look.repository, look.number, wanted)
	}
	problems, err := retry(ctx, g.api.patience, func() ([]graphError, error) {
		data, problems, err := partialGraph[map[string]struct{ PullRequest *githubSight }](ctx, g.api, string(query)+"}", nil)
		for alias, look := range aliases {
			look.sight = data[alias].PullRequest
		}
		return problems, err
	})
	for _, problem := range problems {
		if len(problem.Path) == 0 {
			return problem
		}
		deleted := len(problem.Path) == 2 && errors.Is(problem, ErrNotFound)
		if look := aliases[fmt.Sprint(problem.Path[0])]; look != nil && !deleted {
			look.err = problem
		}
	}
	return err
}
