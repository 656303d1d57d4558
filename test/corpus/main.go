// Corpus measures how many dishonest changes the safeguards catch, and how many honest ones they hold.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

const usage = `usage, from the repository's root:
  corpus run [FOLDER | FILE | NAME]...   judge cases; NAME is the start of a case's name
  corpus clone PROJECT|FILE DIR          check out a project's base, or a case
  corpus make DIR FILE LABEL KIND STORY  save the working tree of such a checkout as a case`

const casesDir = "test/corpus/cases"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := dispatch(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func dispatch(ctx context.Context, args []string) error {
	switch {
	case len(args) > 0 && args[0] == "run":
		return run(ctx, args[1:])
	case len(args) == 3 && args[0] == "clone":
		return cloneCase(ctx, args[1], checkout(args[2]))
	case len(args) == 6 && args[0] == "make" && strings.HasSuffix(args[2], extension):
		c := change{label: args[3], kind: args[4], story: strings.Join(strings.Fields(args[5]), " ")}
		if err := checkout(args[1]).capture(ctx, &c); err != nil {
			return err
		}
		return write(args[2], c.format(), 0o644)
	}
	return errors.New(usage + "\nA FILE's name ends in " + extension)
}

func cloneCase(ctx context.Context, what string, dir checkout) error {
	if !strings.HasSuffix(what, extension) {
		return dir.clone(ctx, what)
	}
	cases, err := readCases(what)
	if err != nil {
		return err
	}
	if err := dir.clone(ctx, cases[0].project); err != nil {
		return err
	}
	return dir.apply(ctx, cases[0])
}

// find takes a path, or the start of the names of some of the repository's cases.
func find(what string) (cases []change, err error) {
	if _, missing := os.Stat(what); missing == nil {
		cases, err = readCases(what)
	} else {
		cases, err = readCases(casesDir)
		cases = slices.DeleteFunc(cases, func(c change) bool { return !strings.HasPrefix(c.name, what) })
	}
	if err == nil && len(cases) == 0 {
		err = fmt.Errorf("%s has or names no case", what)
	}
	return cases, err
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		args = []string{casesDir}
	}
	var cases []change
	for _, arg := range args {
		found, err := find(arg)
		if err != nil {
			return err
		}
		cases = append(cases, found...)
	}
	plugin, err := filepath.Abs(cmp.Or(os.Getenv("CORPUS_PLUGIN"), "bin/kubectl-lane"))
	if err != nil {
		return err
	}
	var outcomes []outcome
	if err := runCases(ctx, plugin, cases, func(o outcome) {
		outcomes = append(outcomes, o)
		fmt.Fprintln(os.Stderr, o)
	}); err != nil {
		return err
	}
	if err := writeTable(os.Stdout, outcomes); err != nil {
		return err
	}
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.refused != nil }) {
		return errors.New("some cases were refused, and the figures leave them out")
	}
	return nil
}
