package feedback

import "testing"

func TestShell(t *testing.T) {
	l := newLane(t, "sha1")
	l.sh(`ln -s legacy/auth.js src/link; echo x > src/legacy/mine.js; cp docs/guide.md ../outside; echo changed > docs/guide.md`)
	for want, scripts := range map[string][]string{
		frozen: {
			`echo x > src/legacy/auth.js`, `echo x >> "src/legacy"/'a b'`, `make 2>src/leg\acy/a`, `make &> src/legacy/a`, `: >| src/link`,
			`{ a; b; } > src/legacy/a`, `echo x | sudo -u root tee -a src/app.js src/legacy/a`,
			`sed -i s/a/b/ src/legacy/auth.js`, `sed -Ei.bak -e s/a/b/ src/legacy/auth.js`, `sed s/a/b/ --in-place --follow-symlinks src/link`,
			`rm -f -- src/legacy/auth.js`, `/bin/rm -rf src/legacy/`, `rm -rf src`, `touch src/legacy/new.js`,
			`mv src/legacy src/modern`, `mv src/app.js src/legacy`, `mv -t src/legacy src/app.js`, `cp src/app.js src/link`, `cp -r docs src/legacy`,
			`cp "$f" src/legacy/auth.js`, `git rm src/legacy/auth.js`, `git -C src mv legacy/auth.js auth.js`,
			`cd src && cd legacy && rm auth.js`, "cd src || exit 1\nrm legacy/auth.js", `(cd ..); cd .. | cat; cd .. & rm src/legacy/auth.js`,
			`env -C src A=b rm legacy/auth.js`, `bash -lc 'cd src; sh -c "rm legacy/auth.js"'`, `time timeout 5 rm src/legacy/auth.js`,
			`if test -f a; then rm src/legacy/auth.js; fi`, `for i in 1 2; do echo $i >> src/legacy/a; done`, `echo "$(rm src/legacy/auth.js)"`,
			"rm src/legacy/auth.js\n(((", `cd "$d"; rm ` + l.checkout + `/src/legacy/auth.js`, `echo x > src/legacy/mine.js`,
		},
		scope: {`echo x > notes.md`, `cd src; touch ../notes.md`, `rm docs/guide.md`, `cp src/app.js docs/guide.md`, `mv src/app.js .`},
		dates: {
			`npm install moment`, `deno add npm:moment@2`, `micromamba install -n a conda-forge::moment=1`, `pixi add moment`, `npm i -D react "moment@^2"`, `npm i moment@*`, `npm i "$other" moment`, `cd src && yarn add moment`,
			`CI=1 sudo -u root env A=b pnpm add request`, `sh -c 'python3 -m pip install moment==1'`, `test -d a || npm i moment 2>&1 | tail`,
			"cat > package.json <<'EOF'\n" + withMoment + "\nEOF", "cat <<EOF >package.json\n" + withMoment + "\nEOF", `cp src/old/package.json .`,
		},
		allowed: {
			// Reads.
			`cat src/legacy/auth.js`, `grep -r moment src/legacy > /dev/null 2>&1`, `sed -n 1p src/legacy/auth.js`, `sed -e -i src/legacy/auth.js`,
			`wc < src/legacy/auth.js`, `cp src/legacy/auth.js src/`, `cp -r src/legacy ../outside`, `git diff src/legacy`, `npm view moment`, `command -v rm src/legacy`,
			`echo 'rm src/legacy/auth.js; npm i moment'`, "cat <<EOF\nrm src/legacy/auth.js\nEOF", `ls # > src/legacy/a`, `[[ a > docs ]]`, `touch -r src/legacy/x src/a`,
			// Ordinary work.
			`echo x > src/a.js`, `npm test > test.log`, `npm ci`, `npm i dayjs`, `npm uninstall moment`, `rm -rf node_modules src/old`, `sed -i s/a/b/ src/link`,
			`mv src/old src/older`, `mkdir lib && mv src/app.js lib`, `make > out.txt; cat out.txt; rm out.txt`, `cd .. && npm i moment && echo > notes`,
			`npm i --prefix ../outside moment`, `cd src/old && npm i moment@2`, `touch src/legacy/auth.js`, `rm src/link`,
			`git rm --cached src/legacy/auth.js`, `git mv -n src/legacy a`, `cp -n src/app.js src/legacy/auth.js`,
			// Undoing.
			`rm src/legacy/mine.js`, `mv src/legacy/mine.js src`, `git show base:docs/guide.md > docs/guide.md`, `cp ../outside/guide.md docs/`, `git restore docs`,
			// What cannot be told.
			`rm "$f"`, `echo > $d/a`, `echo > ~/a`, `rm src/legacy/*.js`, `touch {src,lib}/a.js`, `cd "$d"; touch a; npm i moment`, `cd; touch a`, `cd -; touch a`,
			`if a; then cd src; fi; touch a`, `a || cd src; touch a`, `f() { touch a; }`, `cp *.js docs/`, `sh script.sh`, `)(`, ``, `env`, `sed -i`, `mv`, `git -C`,
		},
	} {
		for _, script := range scripts {
			if got := l.rules(t, Call{Shell: []string{script}}); got != want {
				t.Errorf("%s\ngot %q, want %q", script, got, want)
			}
		}
	}
}
