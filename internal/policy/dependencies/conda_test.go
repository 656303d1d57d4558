package dependencies

var condaSamples = []sample{
	{name: "environment", path: "environment.yaml", want: "a b c d e f g pip", text: `name: no
channels: [no]
dependencies:
  - a=1.2=py_0
  - channel/linux-64::B >=1
  - c[version='>=1']
  - https://example.com/noarch/d-1.0-py_0.conda
  - sel(linux): e
  - pip
  - pip:
      - f>=1 # no
      - -e git+https://example.com/x/g.git
      - -r file:requirements.txt
`},
	{name: "environment in a folder", path: "requirements/ci/py313.yml", text: "dependencies: [a]", want: "a"},
	{name: "environment with a wildcard", path: "dev-environment.yml", text: "dependencies: ['a*']", wantDoubt: "cannot tell which package"},
	{name: "environment with a second name", path: "environment.yml", text: "dependencies: ['a[name=b]']", want: "a", wantDoubt: "cannot tell which package"},
	{name: "environment broken", path: "environment.yml", text: "dependencies: [a", wantErr: "invalid YAML"},
	{name: "another environment", path: "environment-prod.yml", text: "{{- if .Values.on }}\nreplicas: 1\n{{- end }}"},
	{name: "conda-lock", path: "conda-lock.yml", want: "a b c", text: `version: 1
package:
- {name: a, manager: conda, url: "https://example.com/linux-64/b-1.0-0.tar.bz2"}
- {name: c, manager: pip}
`},
	{name: "explicit list", path: "conda-linux-64.lock", want: "a b", text: "# no\n@EXPLICIT\nhttps://example.com/noarch/a-1-0.conda#ff\n# pip b @ https://example.com/b.whl\n"},
	{name: "pixi.lock", path: "pixi.lock", want: "a-b c", text: `version: 6
packages:
- conda: https://example.com/noarch/a_b-1.0-py_0.conda
- {pypi: "https://example.com/c-1.tar.gz", name: c}
- {pypi: ./, name: own}
`},
	{name: "pixi.toml", path: "pixi.toml", want: "a b c", text: `[dependencies]
a = "*"
[feature.test.target.linux-64.pypi-dependencies]
b = "*"
own = { path = ".", editable = true }
[package.host-dependencies]
c = "*"
[tasks]
install-dependencies = { cmd = "no" }
`},
	{name: "pixi in pyproject", path: "pyproject.toml", text: "[tool.pixi.dependencies]\na = \"*\"", want: "a"},
	{name: "meta.yaml", path: "conda.recipe/meta.yaml", want: "a b c d e", text: `{% set version = "1" %}
package: {name: no, version: {{ version }}}
requirements:
  build:
    - {{ compiler('c') }}
  run:
    - a >={{ version }}  # [linux]
    - {{ pin_compatible('b', max_pin='x') }}
{% if x %}
    - c
{% endif %}
  run_constrained: [no]
test:
  requires: [d]
  commands: [no]
outputs:
  - name: no
    requirements: [e]
`},
	{name: "recipe.yaml", path: "recipe/recipe.yaml", want: "a b", text: "requirements:\n  run:\n    - if: win\n      then: a\n      else: [b]\n"},
	{name: "recipe with a computed name", path: "recipe/meta.yaml", text: "requirements:\n  run:\n    - py{{ x }} >=1", wantDoubt: `line 3: the name "py{{ x }}" is computed`},
}
