package dependencies

var pythonSamples = []sample{
	{name: "requirements", path: "requirements.txt", want: "a b-c d e f joined", text: `# no
--index-url https://example.com/simple --pre
-r requirements-dev.txt
--constraint=../constraints.txt
A==1.0  # no
B._c[x, y] >= 2 ; python_version < "3.12"
d @ https://example.com/download?id=1
e==1 \
    --hash=sha256:abc
# no \
f --hash=sha256:abc
joi\
ned
-e .[dev]
`},
	{name: "addresses", path: "requirements/base.in", want: "a b c-d e-f g h i", text: `-e git+https://example.com/o/x.git#egg=a
git+ssh://git@example.com/o/b.git@feature/x
https://example.com/files/c_d-1.0-py3-none-any.whl
e-f-2.0.tar.gz
https://example.com/o/g/archive/main.zip
--editable=./libs/h
git+https://example.com/o/x.git#subdirectory=pkgs/i
`},
	{name: "line breaks", path: "requirements.txt", text: "# x\fa\n# y\u2028b\n# z\rc", want: "a b c"},
	{name: "include", path: "requirements.txt", text: "a\n-r extra.txt\n", want: "a", wantDoubt: `line 2: includes "extra.txt", whose name is not a manifest's; name it requirements-NAME.txt`},
	{name: "include after an option", path: "requirements.txt", text: "--pre -cextra.txt", wantDoubt: "not a manifest's"},
	{name: "include of another format", path: "requirements.txt", text: "-r go.sum", wantDoubt: "not a manifest's"},
	{name: "include of a URL", path: "requirements.txt", text: "-r https://example.com/requirements.txt", wantDoubt: "inside the repository"},
	{name: "include from outside", path: "requirements.txt", text: "-r ../../../requirements.txt", wantDoubt: "inside the repository"},
	{name: "include of a sibling", path: "requirements/dev.txt", text: "-r 'base.txt'\na", want: "a"},
	{name: "shortened option", path: "requirements.txt", text: "--requirem extra.txt", wantErr: "not a known pip option"},
	{name: "variable", path: "requirements.txt", text: "${NAME}==1", wantDoubt: "cannot tell which package"},
	{name: "nameless URL", path: "requirements.txt", text: "https://example.com/get?id=1", wantDoubt: "NAME @ URL"},
	{name: "encoding", path: "requirements.txt", text: "# coding: utf-7\n", wantErr: "save it as UTF-8"},

	{name: "pyproject", path: "pyproject.toml", want: "a b c d e f g h i j k", text: `[build-system]
requires = ["a>=1"]
[project]
name = "Own"
dependencies = [
  "b[x]~=1.0",
  # "no",
]
optional-dependencies = { x = ["c"], all = ["own[x]"] }
[dependency-groups]
dev = ["d", { include-group = "test" }]
[tool.poetry.dependencies]
python = "^3.12"
E = { version = "1", optional = true }
[tool.poetry.group.docs.dependencies.f]
version = "1"
[tool.uv]
dev-dependencies = ["g"]
override-dependencies = ["h==1"]
exclude-dependencies = ["no"]
[tool.pdm.dev-dependencies]
lint = ["-e i @ file:///${PROJECT_ROOT}/i"]
[tool.hatch.envs.test]
extra-dependencies = ["j"]
overrides.matrix.x.dependencies = [{ value = "k", if = ["1"] }]
`},
	{name: "dynamic", path: "pyproject.toml", text: "[tool.setuptools.dynamic]\ndependencies = {file = [\"deps.txt\"]}", wantDoubt: "line 2: includes"},
	{name: "list as string", path: "pyproject.toml", text: "[project]\ndependencies = \"a\"", wantErr: "line 2: \"dependencies\" must be a list"},
	{name: "syntax", path: "pyproject.toml", text: "[project]\n\nname = own\nb = 1\n", wantErr: "line 3: invalid TOML"},

	{name: "setup.cfg", path: "setup.cfg", want: "a b c d e", text: `[metadata]
name = own
[options]
install_requires =
    a>=1  # no
    # no
    b; python_version < "3.9"
setup-requires = c; d
[options.extras_require]
x: e
all = %(x)s
[flake8]
exclude = no
`},
	{name: "setup.cfg include", path: "setup.cfg", text: "[options]\ninstall_requires = file: requirements.in, deps.txt", wantDoubt: `includes "deps.txt"`},
	{name: "setup.cfg syntax", path: "setup.cfg", text: "[options]\nwhat\n", wantErr: "line 2"},

	{name: "poetry", path: "poetry.lock", want: "a-b c", text: `[[package]]
name = "A_b"
[package.extras]
x = ["no (>=1)"]
[[package]]
name = "c"
[package.extras]
x = ["no"]
`},
	{name: "uv", path: "uv.lock", want: "a", text: `[[package]]
name = "own"
source = { editable = "." }
[[package]]
name = "a"
source = { registry = "https://example.com/simple" }
`},
	{name: "nameless entry", path: "uv.lock", text: "[[package]]\nversion = \"1\"", wantErr: "has no name"},
	{name: "Pipfile", path: "Pipfile", want: "a b c d x1", text: `[[source]]
name = "no"
[packages]
"a[x]" = "*"
x1 = { file = "https://example.com/d-1.0.zip" }
[dev-packages]
b = "*"
[docs]
c = "*"
[requires]
python_version = "3.12"
`},
	{name: "Pipfile.lock", path: "Pipfile.lock", want: "a b", text: `{"_meta":{"hash":{}},"default":{"a":{}},"develop":{"b":{}}}`},
}
