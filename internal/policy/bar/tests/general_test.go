package tests

import "testing"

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
