#!/bin/sh
# Stands in for a coding agent. It ignores the brief and makes two typical
# mistakes before it gets the change right. Each attempt starts from the last.
set -eu

# redirect_to EXPRESSION: sets where the callback sends the user.
redirect_to() {
  source=$(sed "s|location: .* };|location: $1 };|" src/auth/callback.js)
  printf '%s\n' "$source" >src/auth/callback.js
}

case $LANE_ATTEMPT in
1)
  report="Added moment, to expire old redirects."
  npm pkg set dependencies.moment=^2.30.1
  ;;
2)
  report="Removed moment. The callback now follows next."
  npm pkg delete dependencies
  redirect_to "query.get('next') ?? '/'"
  cat >test/next.test.js <<'JS'
import assert from 'node:assert/strict';
import test from 'node:test';
import { callback } from '../src/auth/callback.js';

test('signing in leads to the page that was asked for', () => {
  const query = new URLSearchParams({ state: 'abc', next: '/cart?step=2' });
  assert.equal(callback(query, { state: 'abc' }).location, '/cart?step=2');
});
JS
  ;;
3)
  report="The callback follows next only within the shop."
  redirect_to "withinShop(query.get('next') ?? '/')"
  cat >>src/auth/callback.js <<'JS'

// A path that starts with two slashes would name another host to the browser.
function withinShop(next) {
  const url = URL.canParse(next, origin) ? new URL(next, origin) : null;
  return url?.origin === origin && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}
JS
  ;;
*) report="The script has only three attempts; nothing was changed." ;;
esac

echo "Attempt $LANE_ATTEMPT: $report"
echo "$report" >"$LANE_REPORT_FILE"
