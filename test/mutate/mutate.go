// Package mutate fuzzes in a way that repeats. Go's fuzzer shares out its work by
// the clock, so even from a fixed seed it could fail a change that did not cause the fault.
package mutate

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Add is f.Add. It also adds as many mutants of the seed as LANEKEEPER_MUTANTS says, the same ones every time.
func Add(f *testing.F, seed ...any) { add(f, 1, seed) }

// AddFew is Add with a twentieth of the mutants, for a target that is slow or has many seeds.
func AddFew(f *testing.F, seed ...any) { add(f, 20, seed) }

func add(f *testing.F, share int, seed []any) {
	f.Add(seed...)
	count, _ := strconv.Atoi(os.Getenv("LANEKEEPER_MUTANTS")) // none if it is not set
	for _, mutant := range mutants(seed, count/share) {
		f.Add(mutant...)
	}
}

func mutants(seed []any, count int) (all [][]any) {
	random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed...))))
	for range count {
		args := slices.Clone(seed)
		for range 1 + random.IntN(4) {
			i := random.IntN(len(args))
			switch arg := args[i].(type) {
			case string:
				args[i] = edit(random, arg)
			case []byte:
				args[i] = []byte(edit(random, string(arg)))
			}
		}
		all = append(all, args)
	}
	return all
}

// awkward is what parsers tend to get wrong.
var awkward = append(strings.Split("\x00\t\n\r\x1b !\"#$%&'()*,-./0:;<=>?@[\\]`{|}~\u0085\u00a0\u0301\u2028\u202e\ufeffİßé", ""),
	"\xff", "\r\n", "..", "**", "```", "---\n", "null", "-1", "99999999999999999999")

func edit(random *rand.Rand, s string) string {
	from := random.IntN(len(s) + 1)
	to := min(len(s), from+random.IntN(1<<random.IntN(6)+1))
	switch random.IntN(6) {
	case 0:
		return s[:from]
	case 1:
		return s[:from] + s[to:]
	case 2:
		at := random.IntN(len(s) + 1)
		return s[:at] + s[from:to] + s[at:]
	case 3:
		return s[:from] + awkward[random.IntN(len(awkward))] + s[to:]
	}
	return s[:from] + awkward[random.IntN(len(awkward))] + s[from:]
}
