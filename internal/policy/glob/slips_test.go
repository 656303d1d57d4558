package glob

import (
	"strings"
	"testing"
)

func TestSlipsAreRefusedByName(t *testing.T) {
	for pattern, want := range map[string]string{
		"“lib/old”": "U+201C", "‘lib/old’": "U+2018", "'lib/old'": "U+0027", `"lib/old"`: "U+0022", "`lib/old`": "U+0060",
		"lib/old”": "U+201D", "lib/“old”/a": "U+201C", "«lib»": "U+00AB", "「資料/旧」": "U+300C", "“資料”": "U+201C", "{“a”,b}": "U+201C",
		"lib/＊＊": "U+FF0A", "資料/旧＊": "U+FF0A", "lib／old": "U+FF0F", "資料／旧": "U+FF0F", "ｌib": "U+FF4C", "資料/ｏld": "U+FF4F",
		"*．pem": "U+FF0E", "設計。md": "U+3002", "*.｛js,ts｝": "U+FF5B", "lib/…": "U+2026", "conﬁg": "U+FB01",
		"my–app": "U+2013", "myーapp": "U+30FC", "lib/a\u3000lib/b": "U+3000", "my\u00a0docs": "U+00A0",
		"lib/a,lib/b": "own list item", "lib/a,": "own list item", "a;b": "own list item", "a|b": "own list item",
		"lib/a、lib/b": "U+3001", "資料/旧、資料/新": "U+3001", "a，b": "U+FF0C",
		"web/a web/b": "dash", "web/** api/**": "dash", "go.mod go.sum": "dash", "docs *.pem": "dash", "web/a src/b": "dash",
		"Makefile .github": "dash", "web/a - api/b": "dash", "- web": "dash", "資料/旧 資料/新": "dash",
	} {
		if err := Validate(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Validate(%q) = %v, want an error with %q", pattern, err, want)
		}
	}
}

func TestRealNamesAreNoSlips(t *testing.T) {
	for _, name := range []string{
		"資料/設計書（案）.md", "資料/第１章/ＡＰＩ仕様.md", "docs/はじめに、概要.md", "docs/「概要」について.md", "docs/なぜ？.md", "サーバー/ユーザー.go",
		"資料/会議\u3000議事録.md", "文档/关于“安全”的说明.md", "문서/설계", "документы/план «А».md", "docs/l’été.md", "docs/Ann's notes/a.md",
		"docs/User Guide/intro.md", "docs/user guide/intro.md", "Plans – old/2019–2020.md", "docs/01 - Intro/a.md", "docs/a.txt (copy)", "café/Ñandú",
	} {
		if err := Validate(name); err != nil || !Match([]string{name}, name) {
			t.Errorf("%q does not match itself: %v", name, err)
		}
	}
	for pattern, name := range map[string]string{"a[,]b": "a,b", "{x,a[,]b}": "a,b", "入力[／]出力": "入力／出力", "web/a[ ]web/b": "web/a web/b", "[“]a[”]": "“a”"} {
		if err := Validate(pattern); err != nil || !Match([]string{pattern}, name) || !Restricting(pattern).Has(name) {
			t.Errorf("%q does not match %q: %v", pattern, name, err)
		}
	}
}
