package forgeserver

import (
	"net/http"
	"strconv"
	"time"
)

// Repository is all that the stand-in knows of a repository besides what git does.
// A pull request's or an issue's number is its place in its list, from 1.
type Repository struct {
	Pulls []Pull
	// Statuses are oldest first.
	Statuses []Status
	Issues   []Issue
	// CI is for GitLab.
	CI CI
	// App is the GitHub App that is installed on it.
	App *App
	// PageSize lowers the forge's limit on a page's length.
	PageSize int
	// Faults answer the next requests that they match, each of them once.
	Faults []Fault
	// Requests are those so far, as "METHOD /path".
	Requests []string
	// Parts are reached through Part and PullPart.
	Parts map[string]any
}

// Pull is a pull request or a merge request.
type Pull struct {
	Head, Base, Title, Body string
	// Fork says that Head is a branch of another repository of the same owner.
	Fork   bool
	Closed bool
}

// Status is a commit status. Its State is in the forge's own words.
type Status struct {
	Commit, Context, State, Description, TargetURL string
}

// Issue is an issue.
type Issue struct {
	Title, Body string
	// Confidential is for GitLab.
	Confidential bool
	// MovedTo is, on GitHub, the repository that it was transferred to, as its issue 1.
	MovedTo string
}

// App is a GitHub App with one installation.
type App struct {
	ID string
	// PublicKey is RSA, in PKCS #1 DER.
	PublicKey    []byte
	Installation int
	// TokenLife is an hour if it is zero.
	TokenLife time.Duration
}

// Fault is a scripted answer.
type Fault struct {
	// Method is that of the request to answer. Empty matches any.
	Method  string
	Status  int
	Header  map[string]string
	Message string
	// Late has the request take effect first, as when a response is lost.
	Late bool
}

// GitHubPrimaryLimit is the answer when the hour's requests are used up.
func GitHubPrimaryLimit(reset time.Time) Fault {
	return Fault{Status: http.StatusForbidden, Message: "API rate limit exceeded for user ID 1.",
		Header: map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": strconv.FormatInt(reset.Unix(), 10)}}
}

// GitHubSecondaryLimit is the answer to a burst. It need not say how long to wait, and does not for 0.
func GitHubSecondaryLimit(seconds int) Fault {
	fault := Fault{Status: http.StatusForbidden, Message: "You have exceeded a secondary rate limit.",
		Header: map[string]string{"X-RateLimit-Remaining": "4000", "X-RateLimit-Reset": strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)}}
	if seconds > 0 {
		fault.Header["Retry-After"] = strconv.Itoa(seconds)
	}
	return fault
}

// GitLabLimit is the answer to a throttled client.
func GitLabLimit(seconds int) Fault {
	return Fault{Status: http.StatusTooManyRequests, Message: "Retry later", Header: map[string]string{
		"Retry-After": strconv.Itoa(seconds), "RateLimit-Remaining": "0", "RateLimit-Reset": strconv.FormatInt(time.Now().Unix()+int64(seconds), 10)}}
}
