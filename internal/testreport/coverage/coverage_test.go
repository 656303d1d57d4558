package coverage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const cobertura = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage lines-covered="9" lines-valid="9"><packages><package name="p"><classes>
<class name="A" filename="a.py">
  <methods><method name="f"><lines><line number="1" hits="2"/></lines></method></methods>
  <lines><line number="1" hits="2"/><line number="2" hits="0"/><line number="3" hits="0"/></lines>
</class>
<class name="Inner" filename="a.py"><lines><line number="2" hits="1"/></lines></class>
<class name="B" filename="b.py"><lines><line number="1" hits="0"/></lines></class>
</classes></package></packages></coverage>
`

const jacoco = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">
<report name="shop">
<package name="a"><class name="a/A"><counter type="LINE" missed="1" covered="1"/></class>
  <sourcefile name="A.java"><line nr="1" mi="2" ci="1"/><line nr="2" mi="3" ci="0"/></sourcefile></package>
<package name="b"><sourcefile name="A.java"><line nr="1" mi="1"/></sourcefile></package>
<package name="a"><sourcefile name="A.java"><line nr="1" mi="3" ci="0"/></sourcefile></package>
</report>
`

const clover = `<coverage generated="2" clover="4.5.2"><project name="shop">
<metrics statements="9" coveredstatements="9"/>
<package name="a"><file name="A.java"><class name="A"><metrics statements="3" coveredstatements="2"/></class>
  <line num="1" type="method" count="1"/><line num="2" type="stmt" count="4"/><line num="3" type="stmt" count="0"/>
  <line num="4" type="cond" truecount="0" falsecount="2"/><line num="5" type="cond" truecount="0" falsecount="0"/></file></package>
<package name="b"><file name="A.java"><line num="2" type="stmt" count="0"/></file></package>
<file name="a.js" path="lib/a.js"><line num="1" type="cond" count="1" truecount="0" falsecount="2"/></file>
<file name="a.js" path="web/a.js"><line num="1" type="stmt" count="0"/></file>
</project><testproject><file name="ATest.java"><line num="1" type="stmt" count="1"/></file></testproject></coverage>
`

func TestParse(t *testing.T) {
	const unknown = "it is not in LCOV, Cobertura, Clover, JaCoCo or Go's format"
	for _, tt := range []struct{ name, report, want string }{
		{"LCOV", "# made by a tool\nTN:\nSF:a.js\nFNDA:1,f\nBRDA:1,0,0,-\nDA:1,1e+21\nDA:2,0,c2Vl\nLF:2\nLH:1\nend_of_record\n\nSF:b.js\nDA:1,0\nend_of_record", "1 of 3"},
		{"LCOV, a file twice", "SF:a\nDA:1,1\nDA:2,0\nDA:3,0\nend_of_record\nSF:a\nDA:1,0\nDA:2,4\nend_of_record\n", "2 of 3"},
		{"LCOV, only totals", "SF:a\nLF:10\nLH:4\nend_of_record\n", "4 of 10"},
		{"LCOV, nothing covered", "SF:a\nDA:1,0\nend_of_record\n", "0 of 1"},
		{"LCOV, impossible totals", "SF:a\nLF:1\nLH:4\nend_of_record\n", "it covers more lines than it has"},
		{"LCOV, no lines", "SF:a\nend_of_record\n", "it measures no code"},
		{"LCOV, cut short", "SF:a\nDA:1,1\n", "it is cut short: its last file has no end_of_record"},
		{"LCOV, no count", "SF:a\nDA:1\nend_of_record\n", "line 2 is not valid in LCOV"},
		{"LCOV, no file", "DA:1,1\n", "line 1 is not valid in LCOV"},
		{"Go", "mode: set\nx/a b.go:1.1,2.2 3 1\nx/a b.go:3.1,4.2 2 0\n", "3 of 5"},
		{"Go, joined", "mode: count\na.go:1.1,2.2 3 7\nb.go:1.1,2.2 1 0\n\nmode: count\na.go:1.1,2.2 3 0\n", "3 of 4"},
		{"Go, no blocks", "mode: set\n", "it measures no code"},
		{"Go, cut short", "mode: set\na.go:1.1,2.2 3", "line 2 is not valid in a Go profile"},
		{"Go, too large", "mode: set\na.go:1.1,2.2 9223372036854775807 1", "line 2 is not valid in a Go profile"},
		{"Cobertura", cobertura, "2 of 4"},
		{"Cobertura, only totals", `<coverage lines-covered="3" lines-valid="7"/>`, "3 of 7"},
		{"Cobertura, cut short", "<coverage>\n<packages>", "line 2 is not valid in XML"},
		{"Cobertura, no hits", `<coverage><lines><line number="1"/></lines></coverage>`, "line 1 is not valid in Cobertura, Clover or JaCoCo"},
		{"Clover", clover, "3 of 7"},
		{"Clover, only totals", `<coverage><project><metrics statements="8" coveredstatements="5"/></project></coverage>`, "5 of 8"},
		{"Clover, no count", `<coverage><project><file><line num="1" type="stmt"/></file></project></coverage>`, "line 1 is not valid in Cobertura, Clover or JaCoCo"},
		{"JaCoCo", jacoco, "1 of 3"},
		{"JaCoCo, only totals", `<report><counter type="LINE" missed="1" covered="2"/><counter type="METHOD" missed="5" covered="5"/></report>`, "2 of 3"},
		{"too deep", strings.Repeat("<report>", 100), "line 1 is past the limit of 64 levels, or of 4096 bytes for a name"},
		{"other XML", "<html/>", unknown},
		{"JSON", `{"total": 1}`, unknown},
		{"blank", " \n", "it is empty"},
	} {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tt.report)
		if err != nil {
			t.Fatal(err)
		}
		for saved, report := range map[string]string{"clean": tt.report, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(tt.report, "\n", "\r\n"), "UTF-16": wide} {
			c, err := Parse([]byte(report))
			got := fmt.Sprintf("%d of %d", c.Covered, c.Total)
			if err != nil {
				got = err.Error()
			}
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", tt.name, saved, diff)
			}
		}
	}
}
