// Package cli is kubectl lane. root.go lists the commands. Those that talk to a cluster are here,
// each in NAME.go with its parts in NAME_*.go; decide.go serves signoff, reject, retry and the other
// decisions. They share arguments.go, complete*.go, errors.go, output.go, runs.go and plugin.go.
// They reach a lane through lane/client, and draw what lane/view says about it.
//
// The packages below it are:
//
//   - offline: the commands that need no cluster, such as init, check and sign
//   - terminal: tables, colour and text that is safe to print
//   - command: exit statuses, flags and input that all commands share
//   - ci: turns a CI job's event into a lane
//   - scaffold: drafts a contract, for init
//   - localrun: runs checks on this machine, for check --run
//   - grants: writes role bindings, for workspace
package cli
