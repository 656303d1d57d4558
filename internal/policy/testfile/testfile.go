// Package testfile tells a test from other code by its path.
package testfile

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	sourceExtensions = strings.Fields(`.go .js .jsx .mjs .cjs .ts .tsx .mts .cts .py .rb .java .kt .scala .groovy .cs .fs .rs .php
		.swift .dart .ex .exs .c .cc .cpp .cxx .sh .bats .feature .lua .t`)
	testName = regexp.MustCompile(`(?i:[._-](tests?|spec|cy)\.\w+$|^tests?[._-]|\.(feature|bats)$)|(Tests?|Spec|[a-z]IT)\.\w+$|^Test[A-Z]`)
	testDir  = regexp.MustCompile(`(?i)(^|[/.])(tests?|specs?|__tests__|e2e)/`)
	// dataDir is where test runners do not look.
	dataDir = regexp.MustCompile(`(?i)(^|/)(testdata|fixtures|__fixtures__|node_modules)/`)
	support = regexp.MustCompile(`(?i)(^|/)(test[_-]?(data|utils?|helpers?|fixtures)|(__)?(fixtures|mocks)(__)?|__snapshots__|goldens?)/|\.(snap|golden|ambr)$|(^|/)conftest\.py$`)
	// prose describes the product, although its directory may be named as one of tests is.
	prose = regexp.MustCompile(`(?i)^(docs?|specs)/.*\.(mdx?|rst|adoc)$`)
	// program is no test, whatever its name or its directory's.
	program = regexp.MustCompile(`(^|/)(src/main|node_modules)/`)
)

// Is reports whether a file is source code that is named as a test, or lies among tests.
func Is(file string) bool {
	return Code(file) && !dataDir.MatchString(file) && (Named(file) || testDir.MatchString(file))
}

// Code reports whether a file is named as source code.
func Code(file string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(path.Ext(file)))
}

// Named reports whether a file's own name is a test's, wherever it lies.
func Named(file string) bool { return testName.MatchString(path.Base(file)) }

// Supports reports whether a file is a test, or is there for the tests: a helper, a fixture, a snapshot or a mock.
func Supports(file string) bool {
	return !program.MatchString(file) && (Is(file) || testDir.MatchString(file) && !prose.MatchString(file) || support.MatchString(file))
}

// Data reports whether a file lies where test runners do not look for tests.
func Data(file string) bool { return dataDir.MatchString(file) }
