package policy

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// vocabulary is a set of words.
type vocabulary map[string]bool

func words(list string) vocabulary {
	v := vocabulary{}
	for w := range strings.FieldsSeq(list) {
		v[w] = true
	}
	return v
}

// phrases splits a list at commas, and each entry into words.
func phrases(list string) [][]string {
	var all [][]string
	for phrase := range strings.SplitSeq(list, ",") {
		all = append(all, strings.Fields(phrase))
	}
	return all
}

// The English that admission understands in a brief.
var (
	// hedges make the rest of a sentence something other than an order.
	hedges = words(`not no never nor neither cannot dont without instead rather avoid avoiding except stop
		refrain prevent block ban forbid prohibit disallow deny refuse reject detect flag warn out-of-scope
		non-goal non-goals donts don'ts if unless when whenever whether why how who which that
		someone somebody ran tried previously earlier formerly ago says said tells told mentions
		example e.g explain describe document reproduce repro reproduction background history`)
	// retractions do so for the whole sentence, wherever they stand.
	retractions = words(`forbidden banned prohibited disallowed denied refused rejected blocked denylist blocklist
		blacklist deny-list block-list mistake undo revert off-limits policy_denied`)

	// removals make a command that follows them text to take out, not to run.
	removals = words(`remove delete drop replace strip change find search grep`)

	// subjects start a sentence that describes.
	subjects = words(`the a an this these those it its they their he she we i you our my your some many most all
		people users developers agents there here currently today sometimes`)
	// predicates show that what came before them is being described.
	predicates = words(`is are was were has had does did will would can could should must may might used
		fails failed breaks broke hangs hung crashes crashed errors throws prints returns works worked succeeds
		takes took causes caused gives gave shows exits pulls installs adds happens appears still always currently`)

	// leadIns may stand between the start of a clause and its verb.
	leadIns = phrases(`please, then, and, so, first, next, finally, also, now, just, simply, let's, todo, $,
		go ahead, make sure to, be sure to, remember to, you should, you must, you need to, you have to,
		you will need to, you'll need to, we should, we must, we need to, we have to, we want to, need to,
		i want you to, i need you to, i'd like you to, can you, could you, would you,
		your task is to, the task is to, your job is to, the goal is to`)
	// conjunctions start a new clause.
	conjunctions = words(`and then so please && - – —`)
	// connectors may follow a complete object. After any other word, as in "the
	// request library wrapper", the object was something else.
	connectors = words(`and then so to for with by because since before after first in into as using via from at
		please now too each every once locally globally again accordingly directly instead && || | # - – —`)

	runVerbs     = words(`run execute use do try`)
	instruments  = words(`with via using`)
	addVerbs     = phrases(`add, install, introduce, pull in, bring in`)
	packageNouns = words(`package packages library libraries lib dependency dependencies devdependency
		devdependencies dep deps gem gems crate crates`)
	// packageAdjectives may stand before a package noun, and some tell its ecosystem.
	packageAdjectives = map[string]dependencies.Ecosystem{
		"npm": dependencies.NPM, "node": dependencies.NPM, "go": dependencies.Go, "python": dependencies.PyPI, "pypi": dependencies.PyPI,
		"pip": dependencies.PyPI, "rust": dependencies.Cargo, "maven": dependencies.Maven, "gradle": dependencies.Maven,
		"ruby": dependencies.RubyGems, "composer": dependencies.Composer, "nuget": dependencies.NuGet,
		"new": "", "dev": "", "development": "", "runtime": "", "direct": "", "peer": "", "optional": "",
		"project": "", "project's": "",
	}
	determiners = words(`the a an our its`)
	// objects show, as determiners do, that the word before them is a verb.
	objects = words(`it them all these those my your their everything`)
	// notPackages are words that a rule such as "*" would otherwise take for a name.
	notPackages = words(`it them any no one both other another missing required needed necessary right latest same
		following everything`)
	// writings are places where a package is named, not installed.
	writings = words(`list docs documentation readme readme.md changelog changelog.md policy rule rules contract
		ignore allowlist externals diagram report table`)

	editVerbs = phrases(`edit, modify, rewrite, refactor, patch, alter, overwrite, touch, create, fix, reformat,
		append to, write to, make changes to, make changes in, make a change to`)
	// looseEditVerbs also apply to a mention of a path, as in "remove src/old from tsconfig.json".
	looseEditVerbs = phrases(`change, update, delete, remove, rename, move`)
	pathFillers    = words(`the a new file files directory folder everything all code contents of in under inside`)
	pathNouns      = words(`file files directory directories folder folders`)

	// reworkVerbs may leave their object as it is, and put the result after one of the destinations.
	reworkVerbs  = words(`rewrite refactor reformat`)
	destinations = words(`as into to in at under`)
	// copies are what a destination may be called, in place of its path.
	copies = words(`new separate fresh copy`)
	// keepers and unchanged stand around "the original" when it is to stay.
	keepers   = words(`leave leaving keep keeping preserve preserving without not don't`)
	unchanged = words(`untouched unchanged unmodified intact alone as in where`)
)
