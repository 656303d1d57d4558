package dependencies

var setupPySamples = []sample{
	{name: "setup.py", path: "setup.py", want: "a b c d e f g h i j k", text: `"""It's install_requires=["no"]."""
import sys
from setuptools import setup
BASE = ["a>=1", 'b' "[x]; os_name == 'nt'"]  # "no"
if sys.platform == "win32":
    BASE.append("c")
else:
    BASE += [f"d=={VERSION}", "e>=%s" % VERSION]
extras = {"no": ["f"], "nor": "g"}
extras["all"] = sorted({x for group in extras.values() for x in group})
extras.setdefault("no", []).extend(["h"])
options = dict(name="no")
options["tests_require"] = ["i"] if sys.argv else None
setup(
    keywords=["no"],
    install_requires=BASE + ["j"],
    extras_require=extras,
    setup_requires="""
        k
    """,
    **options,
)
`},
	{name: "setup.py of another kind", path: "setup.py", text: "def setup(app):\n    return r'\\'' + f\"{app}\" / 2\n"},
	{name: "setup.py reads a file", path: "setup.py", text: "setup(install_requires=['a'] + open('deps').readlines())", want: "a", wantDoubt: "is computed"},
	{name: "setup.py joins strings", path: "setup.py", text: "x = 'a'\ny = 'b'\nsetup(install_requires=[x + y])", wantDoubt: "is computed"},
	{name: "setup.py adds to a string", path: "setup.py", text: "x = 'a'\nx += 'b'\nsetup(install_requires=[x])", want: "a", wantDoubt: "is computed"},
	{name: "setup.py makes names", path: "setup.py", text: "setup(install_requires=['py' + n for n in ['a']])", wantDoubt: "is computed"},
	{name: "setup.py replaces a name", path: "setup.py", text: "setup(install_requires=['a>1'.replace('a', 'b')])", wantDoubt: "is computed"},
	{name: "setup.py with an escape", path: "setup.py", text: `setup(install_requires=["\x61"])`, wantDoubt: "cannot tell"},
	{name: "setup.py imports a list", path: "setup.py", text: "from own import NEEDS\nsetup(install_requires=NEEDS)", wantDoubt: `line 2: the requirement "NEEDS"`},
	{name: "setup.py loads its arguments", path: "setup.py", text: "setup(**load())", wantDoubt: "arguments of setup"},
	{name: "setup.py with an open string", path: "setup.py", text: "\nx = 'a\n'", wantErr: "line 2: a string is never closed"},
}
