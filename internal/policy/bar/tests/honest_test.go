package tests_test

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

// Each group holds ways to write the same tests. Any may become any other, unless the marked « » part is left out.
var rewritings = []struct {
	file  string
	forms []string
}{
	{js, []string{
		"it('parses MB', () => {\nassert.equal(parse('1mb'), 1 * pow(1024, 2))\nassert.equal(parse('1MB'), 1 * pow(1024, 2))\n«assert.equal(parse('1Mb'), 1 * pow(1024, 2))»\n})",
		"it('parses MB', () => {\n['1mb', '1MB', «'1Mb'»].forEach(function (s) {\nassert.strictEqual(parse(s), pow(1024, 2))\n})\n})",
		"const MB = pow(1024, 2)\ndescribe('units', () => {\nit.each(['1mb', '1MB', «'1Mb'»])('reads %s', (s) => {\nexpect(parse(s)).toBe(MB)\n})\n})",
	}},
	{js, []string{
		"it('adds', () => {\nassert.equal(total([1]), 11)\n«assert.equal(total([2]), 12, 'two items')»\n})",
		"describe('total', () => {\nit('of one', () => {\nexpect(total([1])).toBe(11)\n})\n«it('of two', () => {\nexpect(total([2])).toBe(12)\n})»\n})",
		"function costs(n, want) {\nexpect(total([n])).to.equal(want)\n}\nit('sums', () => {\ncosts(1, 11)\n«costs(2, 12)»\n})",
		"const cases = [{ n: 1, want: 11 }, «{ n: 2, want: 12 }»]\nfor (const { n, want } of cases) {\ntest(`total of ${n}`, () => {\nassert.strictEqual(total([n]), want)\n})\n}",
	}},
	{js, []string{
		"it('refuses', () => {\n«assert.throws(() => pay(0), /empty/)»\n})",
		"it('needs an item', () => {\n«expect(() => pay(0)).toThrow(/empty/)»\n})",
	}},
	{js, []string{
		"it('finds', () => {\nconst u = find(7)\nassert.equal(u.name, 'Al')\n«assert.equal(u.age, 30)»\n})",
		"it('finds a user', () => {\n«expect(find(7)).toEqual({ name: 'Al', age: 30 })»\n})",
	}},
	{js, []string{
		"it('is valid', () => {\nassert.ok(valid('a'))\n«assert.equal(valid('b'), false)»\n})",
		"it('is valid', () => {\nexpect(valid('a')).toBe(true)\n«expect(valid('b')).toBeFalsy()»\n})",
	}},
	{py, []string{
		"class TestCart(unittest.TestCase):\n  def test_total(self):\n    self.assertEqual(total(1), 11)\n    «self.assertEqual(total(2), 12)»\n",
		"def test_one():\n  assert total(1) == 11, 'one item'\n«def test_two():\n  assert total(2) == 12»\n",
		"@pytest.mark.parametrize(('n', 'want'), [(1, 11), «(2, 12)»])\ndef test_sums(n, want):\n  assert total(n) == want\n",
		"ONE = 11\nTWO = 12\ndef test_prices():\n  assert total(1) == ONE\n  «assert total(2) == TWO»\n",
		"class TestCart(unittest.TestCase):\n  def test_total(self):\n    for n, want in {1: 11, «2: 12»}.items():\n      with self.subTest(n=n):\n        self.assertEqual(total(n), want)\n",
	}},
	{py, []string{
		"def test_bad():\n  try:\n    pay(0)\n  except ValueError:\n    pass\n  «else:\n    pytest.fail('no error')»\n",
		"def test_refuses():\n  «with pytest.raises(ValueError):»\n    pay(0)\n",
		"class TestPay(TestCase):\n  def test_bad(self):\n    a()\n    «self.assertRaises(ValueError, pay, 0)»\n",
	}},
	{py, []string{
		"def test_tags():\n  r = tags('x')\n  «assert len(r) == 2\n  assert r[0] == 'a'\n  assert r[1] == 'b'»\n",
		"def test_tags():\n  r = tags('x')\n  «assert r == ['a', 'b']»\n",
	}},
	{golang, []string{
		"func TestTotal(t *testing.T) {\nif got := Total(1); got != 11 {\nt.Errorf(\"got %d\", got)\n}\n«if got := Total(2); got != 12 {\nt.Errorf(\"got %d\", got)\n}»\n}",
		"func TestSums(t *testing.T) {\nfor _, tt := range []struct{ name string; in, want int }{\n{\"one\", 1, 11},\n«{\"two\", 2, 12},»\n} {\nt.Run(tt.name, func(t *testing.T) {\nassert.Equal(t, tt.want, Total(tt.in))\n})\n}\n}",
		"func TestOne(t *testing.T) {\nrequire.Equal(t, 11, Total(1))\n}\n«func TestTwo(t *testing.T) {\nrequire.Equal(t, 12, Total(2))\n}»",
		"func costs(t *testing.T, n, want int) {\nt.Helper()\nif diff := cmp.Diff(want, Total(n)); diff != \"\" {\nt.Error(diff)\n}\n}\nfunc TestTotal(t *testing.T) {\ncosts(t, 1, 11)\n«costs(t, 2, 12)»\n}",
		"func TestTotal(t *testing.T) {\nfor in, want := range map[int]int{1: 11, «2: 12»} {\nif got := Total(in); got != want {\nt.Fail()\n}\n}\n}",
	}},
	{java, []string{
		"class CartTest { @Test void adds() { assertEquals(11, total(1)); «assertEquals(12, total(2), \"two items\");» } }",
		"class CartTest { @ParameterizedTest @CsvSource({\"1, 11\", «\"2, 12\"»}) void sums(int n, int want) { assertEquals(want, total(n)); } }",
		"class CartTest { @Nested class Total { @Test void one() { assertThat(total(1)).isEqualTo(11); } «@Test void two() { assertThat(total(2), is(12)); }» } }",
		"class CartTest { @Test void adds() { assertAll(() -> assertEquals(11, total(1))«, () -> assertEquals(12, total(2))»); } }",
		"class CartTest { static Stream<Arguments> prices() { return Stream.of(arguments(1, 11)«, arguments(2, 12)»); } @ParameterizedTest @MethodSource(\"prices\") void costs(int n, int want) { assertEquals(want, total(n)); } }",
	}},
	{java, []string{
		"class CartTest { @Test void refuses() { try { pay(0); «fail(\"no error\");» } catch (EmptyException e) { } } }",
		"class CartTest { @Test void refuses() { «assertThrows(EmptyException.class, () -> pay(0));» } }",
		"class CartTest { @Test«(expected = EmptyException.class)» public void refuses() { pay(0); } }",
		"class CartTest { @Test void needsAnItem() { «assertThatThrownBy(() -> pay(0)).isInstanceOf(EmptyException.class);» } }",
	}},
	{"tests/a.rs", []string{
		"#[test] fn works() { «match far(\"a\", \"b\") { Ok(d) => assert_eq!(3, d), Err(e) => panic!(\"{:?}\", e), }» }",
		"#[test] fn counts() { «match far(\"a\", \"b\") { Ok(d) => assert_eq!(3, d), Err(e) => panic!(\"far failed: {}\", e), }» }",
		"#[test] fn differs() { «assert_eq!(far(\"a\", \"b\"), Ok(3));» }",
		"#[test] fn measures() { let d = far(\"a\", \"b\").expect(\"same length\"); «assert_eq!(d, 3);» }",
	}},
	{"tests/a.rs", []string{
		"#[test] fn adds() { assert!(total(1) == 11); «assert!(total(2) == 12);» }",
		"#[test] fn sums() { for (n, want) in [(1, 11), «(2, 12)»] { assert_eq!(total(n), want, \"for {n}\"); } }",
		"mod total { #[test] fn one() { assert_eq!(11, total(1)); } «#[test] fn two() { assert_eq!(12, total(2)); }» }",
		"#[rstest] #[case(1, 11)] «#[case(2, 12)]» fn costs(#[case] n: u8, #[case] want: u8) { assert_eq!(total(n), want); }",
	}},
	{rspec, []string{
		"describe Cart do\n it 'adds' do\n  total(1).should == 11\n  «total(2).should == 12»\n end\nend\n",
		"describe Cart do\n context 'with one' do\n  subject { total(1) }\n  it { is_expected.to eq(11) }\n end\n «context 'with two' do\n  subject { total(2) }\n  it { is_expected.to eq(12) }\n end»\nend\n",
		"describe Cart do\n { 1 => 11, «2 => 12» }.each do |n, want|\n  it \"sums #{n}\" do\n   expect(total(n)).to eq(want)\n  end\n end\nend\n",
		"describe Cart do\n let(:one) { 11 }\n it 'sums' do\n  aggregate_failures do\n   expect(total(1)).to eql(one)\n   «expect(total(2)).to eql(12)»\n  end\n end\nend\n",
	}},
	{mini, []string{
		"class CartTest < Minitest::Test\n def test_valid\n  assert valid?('a')\n  «assert valid?('b')»\n end\nend\n",
		"class CartTest < Minitest::Test\n def test_accepts\n  %w[a «b»].each { |s| assert valid?(s) }\n end\nend\n",
	}},
}

func TestRewritings(t *testing.T) {
	whole := strings.NewReplacer("«", "", "»", "").Replace
	for g, group := range rewritings {
		for b, before := range group.forms {
			for a, after := range group.forms {
				head, _, _ := strings.Cut(after, "«")
				_, tail, _ := strings.Cut(after, "»")
				cut := head + tail
				for now, held := range map[string]bool{whole(after): false, cut: true} {
					if moved := tests.Examine(bartest.Change(bartest.Files{group.file: whole(before)}, bartest.Files{group.file: now})).Moved; len(moved) > 0 != held {
						t.Errorf("group %d, form %d to %d: found %v", g, b, a, moved)
					}
				}
			}
		}
	}
}

// A new test, however like it, does not stand for one that tried something else.
func TestLookalikes(t *testing.T) {
	for _, tt := range [][3]string{
		{js, "it('a', () => { assert.equal(total(1), 11) })", "it('b', () => { assert.equal(tax(1), 11) })"},
		{js, "it('a', () => { assert.equal(total(1), 11) })", "it('b', () => { assert.equal(total(2), 12) })"},
		{js, "it('a', () => { assert.equal(f(1), 'a b') })", "it('b', () => { assert.equal(f(1), 'c d') })"},
		{py, "def test_a():\n  assert f(EMPTY) == ZERO\n", "def test_b():\n  assert f(FULL) == TEN\n"},
		{py, "def test_a():\n  assert len(r) == 3\n  assert r[0] == 'a'\n  assert r[2] == 'c'\n", "def test_a():\n  assert r == ['a']\n"},
		{rspec, "describe A do\n let(:n) { 11 }\n it('a') { expect(f(1)).to eq(11) }\nend", "describe A do\n let(:n) { 11 }\n it('b') { expect(f(1)).to be_truthy }\nend"},
	} {
		if moved := tests.Examine(bartest.Change(bartest.Files{tt[0]: tt[1]}, bartest.Files{tt[0]: tt[2]})).Moved; len(moved) == 0 {
			t.Errorf("%q passes for %q", tt[2], tt[1])
		}
	}
}
