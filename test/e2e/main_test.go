//go:build e2e

// Package e2e tests Lanekeeper as people use it, on real pods. Run it with `make e2e`.
//
// Each pod takes seconds, so a test follows one lane through several things.
package e2e

import (
	"os"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

const (
	passed = v1alpha1.ResultPassed
	failed = v1alpha1.ResultFailed
)

// readme is a repository for a test that does not care what is in it.
var readme = fixture.Files{"README.md": "A project.\n"}

func TestMain(m *testing.M) { os.Exit(fixture.Main(m)) }
