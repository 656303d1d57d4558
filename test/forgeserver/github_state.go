package forgeserver

import "time"

// GitHub is what only GitHub knows of a repository. Reach it with Part.
type GitHub struct {
	// Roles are by login: admin, maintain, write, triage or read. Other accounts do not exist.
	Roles map[string]string
	// Teams are by ORGANISATION/TEAM, and give each member's state: active or pending.
	Teams map[string]map[string]string
	// Protection and Ruleset hold for every branch. The stand-in's own account is an
	// administrator, and may merge in spite of both.
	Protection, Ruleset GitHubRules
	// Bypass leaves the Ruleset out of a pull request's merge state, as for an account on its bypass list.
	Bypass bool
	// FineGrained refuses check runs, as for a fine-grained token in a private repository.
	FineGrained bool
	// NoRulesets is for a plan that lacks them.
	NoRulesets bool
	// Runs are check runs, oldest first. The ID of one is its place, from 1.
	Runs []GitHubRun
	// LogStore is the root of the address that a job's log is redirected to. Without it the log has expired.
	LogStore string
	// Computing is how often a pull request's mergeability is unknown after either branch has moved.
	Computing int
}

// GitHubRules are what a merge needs.
type GitHubRules struct {
	// Checks are by name, with the ID of the App that must report it, or 0.
	Checks          map[string]int
	Approvals       int
	UpToDate, Queue bool
}

// GitHubActions is the ID of the App that reports Actions' jobs.
const GitHubActions = 15368

// GitHubRun is a check run. It is in progress while it has no Conclusion.
type GitHubRun struct {
	Commit, Name, Conclusion string
	App                      int
	Title, Summary           string
	Annotations              []GitHubComment
}

// GitHubPull is what only GitHub knows of a pull request. Reach it with PullPart.
type GitHubPull struct {
	Draft    bool
	Reviews  []GitHubReview
	Comments []GitHubComment
	// MergeCommit is set, and the Pull closed, once it is merged.
	MergeCommit, MergedBy string
	Queue                 *GitHubEntry
	// Computed is the pair of commits that mergeability was last asked for, and Asked how often.
	Computed string
	Asked    int
}

// GitHubEntry is a place in the merge queue. It has no commits until its turn comes.
type GitHubEntry struct{ Commit, Onto string }

// GitHubReview has the State APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED or PENDING.
type GitHubReview struct {
	Login, State, Commit, Body string
	Time                       time.Time
	Lines                      []GitHubComment
}

// GitHubComment is in the conversation or, with a Path, on a line. Line is 0 for a whole file.
type GitHubComment struct {
	Login, Body, Path string
	Line              int
	Outdated          bool
	Time              time.Time
}

// The accounts behind the stand-in's tokens.
const (
	GitHubUser = "bot"
	GitHubBot  = "lanekeeper[bot]"
)

func (x *exchange) github() *GitHub { return Part[GitHub](x.Repository) }

func (x *exchange) githubPull(number int) *GitHubPull {
	return PullPart[GitHubPull](x.Repository, number)
}
