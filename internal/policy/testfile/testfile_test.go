package testfile

import (
	"strings"
	"testing"
)

func TestIs(t *testing.T) {
	for want, files := range map[bool]string{
		true: `a_test.go a.test.ts a.spec.jsx test_a.py app/tests.py a_spec.rb ATest.java CartIT.java Shop.Tests/A.cs
			__tests__/a.js src/test/java/A.java tests/a.rs a.feature`,
		false: `latest.go Contest.java testing.go contest/a.js test/a.json test/README.md testdata/a_test.go a.test.js.bak node_modules/a/a.test.js`,
	} {
		for file := range strings.FieldsSeq(files) {
			if Is(file) != want {
				t.Errorf("Is(%s) is not %t", file, want)
			}
		}
	}
}

func TestSupports(t *testing.T) {
	for want, files := range map[bool]string{
		true:  `a_test.go test/a.json test/cases/a.md specs/fixtures/a.md testdata/a a.snap app/conftest.py __mocks__/fs.js`,
		false: `a.go README.md specs/checkout/plan.md docs/tests/how.rst src/main/java/test/A.java`,
	} {
		for file := range strings.FieldsSeq(files) {
			if Supports(file) != want {
				t.Errorf("Supports(%s) is not %t", file, want)
			}
		}
	}
}
