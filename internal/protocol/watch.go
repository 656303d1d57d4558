package protocol

import (
	"path"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The watcher is the one pod in a workspace that looks at its lanes' open pull requests.
const (
	// CommandWatch is its container's.
	CommandWatch = "watch"
	WatcherPod   = "lanekeeper-watcher"
	// WatcherLane stands for a lane's name in its task and its tunnels. No lane can have it.
	WatcherLane = "_watcher"
)

// Limits of one workspace's watcher.
const (
	MaxWatchedRepositories = 500
	MaxWatchedPulls        = 2000
	// MaxWatchSize bounds a message about them, in bytes.
	MaxWatchSize = 2 << 20

	maxMark         = 64
	maxWatchProblem = 400
)

// The two calls by which the manager and the watcher meet at the gateway. Each leaves what the other takes.
const (
	// CallList is the manager's. It sends a WatchList, and gets a WatchReport.
	CallList = "list"
	// CallGlances is the watcher's. It sends Glances, and gets WatchOrders.
	CallGlances = "glances"
)

// WatchPath is the URL path of one of those calls, for the lane's workspace.
func (l Lane) WatchPath(call string) string { return path.Join("/v1/watches", l.Namespace, call) }

// WatchID names a repository in those calls. Its address and its Secrets are only in
// the watcher's task, so the gateway has no say in where a credential is sent.
func WatchID(repositoryURL string) string { return digest.Hex(16, repositoryURL) }

// WatchList is what a workspace wants watched. One without a pod ends the watch.
type WatchList struct {
	// Pod is the watcher's UID.
	Pod          string             `json:"pod,omitempty"`
	Repositories map[string]Watched `json:"repositories,omitempty"`
}

// Watched is one repository's part of a WatchList.
type Watched struct {
	// API is the root of its forge's API, by which the gateway sets Tunnel.
	API     string `json:"api,omitempty"`
	Numbers []int  `json:"numbers"`
	// Tunnel is set if the forge lies behind the upstream proxy.
	Tunnel bool `json:"tunnel,omitempty"`
}

// WatchOrders are the list as the watcher gets it.
type WatchOrders struct {
	Repositories map[string]Watched `json:"repositories"`
	// CA is as in Network.
	CA string `json:"ca,omitempty"`
	// Problem says what is wrong with the installation's network settings.
	Problem string `json:"problem,omitempty"`
}

// Glances are by WatchID. They lack a repository until the watcher has tried it.
type Glances map[string]Glanced

// Glanced is what the watcher knows of one repository.
type Glanced struct {
	Pulls map[int]Glance `json:"pulls,omitempty"`
	// Problem says why Pulls are not up to date. Its words stay the same while its cause does.
	Problem string `json:"problem,omitempty"`
}

// Glance is a sign of whether a pull request has changed.
type Glance struct {
	Mark  string `json:"mark"`
	Ended bool   `json:"ended,omitempty"`
}

// WatchReport is the last that the gateway has heard from the list's pod.
type WatchReport struct {
	// Beat changes about twice a minute while the watcher calls. It is zero if nothing is known.
	Beat    int64   `json:"beat,omitempty"`
	Glances Glances `json:"glances,omitempty"`
}

// Within returns only what a list asks for, as short printable lines.
func (g Glances) Within(list WatchList) Glances {
	kept := Glances{}
	for id, wanted := range list.Repositories {
		seen, ok := g[id]
		if !ok {
			continue
		}
		pulls := map[int]Glance{}
		for _, number := range wanted.Numbers {
			if glance, ok := seen.Pulls[number]; ok {
				pulls[number] = Glance{text.Line(glance.Mark, maxMark), glance.Ended}
			}
		}
		kept[id] = Glanced{pulls, text.Line(seen.Problem, maxWatchProblem)}
	}
	return kept
}
