package selection

import (
	"strings"
	"testing"
)

func TestIsTest(t *testing.T) {
	for want, files := range map[bool]string{
		true: `a_test.go a.test.ts a.spec.jsx test_a.py app/tests.py a_spec.rb ATest.java CartIT.java Shop.Tests/A.cs
			__tests__/a.js src/test/java/A.java tests/a.rs a.feature`,
		false: `latest.go Contest.java testing.go contest/a.js test/a.json test/README.md testdata/a_test.go a.test.js.bak node_modules/a/a.test.js`,
	} {
		for file := range strings.FieldsSeq(files) {
			if isTest(file) != want {
				t.Errorf("isTest(%s) is not %t", file, want)
			}
		}
	}
}

func TestCountTests(t *testing.T) {
	for want, lines := range map[int][]string{
		1: {
			"func TestA(t *testing.T) {", "func (s *Suite) TestA() {", "  test('a', () => {", "it.each`", `it "a" do`, "async def test_a():",
			"public function testA()", "@Test", "[Fact]", "#[tokio::test]", "TEST_F(A, B) {", "Scenario: a", "/* a */ it('a')",
		},
		0: {"func helper() {", "// func TestA() {", "# def test_a():", "xit('a')", "test.todo('a')", "submit('a')", "@TestInstance", "#[cfg(test)]"},
	} {
		for _, line := range lines {
			if got := countTests(line).functions; got != want {
				t.Errorf("%s: counted %d tests, want %d", line, got, want)
			}
		}
	}
}
