package dependencies

var goSamples = []sample{
	{name: "go.mod", path: "go.mod", want: "example.com/a example.com/b/v2 example.com/c example.com/fork gopkg.in/d.v3", text: `module example.com/own
go 1.26
require example.com/A v1.0.0
require (
	example.com/b/v2 v2.0.0 // indirect
	"example.com/c" main
	gopkg.in/d.v3 v3.0.0
	// example.com/no v1.0.0
)
exclude example.com/no v1.0.0
replace example.com/unused => example.com/fork v1.0.0
replace example.com/c => ../c
`},
	{name: "go.mod syntax", path: "go.mod", text: "module own\nrequire example.com/a\n", wantErr: "line 2: usage"},
	{name: "go.work", path: "go.work", text: "go 1.26\nuse ./a\nreplace example.com/no => example.com/a v1.0.0\n", want: "example.com/a"},
	{name: "go.sum", path: "go.sum", text: "example.com/a v1.0.0 h1:x=\n\nexample.com/no v1.0.0/go.mod h1:x=\n", want: "example.com/a"},
	{name: "go.sum conflict", path: "go.sum", text: "<<<<<<< HEAD\n", wantErr: "line 1"},
}
