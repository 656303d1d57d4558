// Package offline holds the commands that need no cluster: init, check, sign, workspace, audit verify
// and context --dir. Their tests are in package cli, since they run the whole command line.
package offline
