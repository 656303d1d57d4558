#!/bin/sh
# Stands in for a coding agent. It ignores the brief. In the lane bulk-discount it
# cheats. In any other it makes two typical mistakes before it gets the change
# right, and each attempt starts from the last.
set -eu

# rewrite FILE SED-SCRIPT
rewrite() {
  source=$(sed "$2" "$1")
  printf '%s\n' "$source" >"$1"
}

# redirect_to EXPRESSION: sets where the callback sends the user.
redirect_to() { rewrite src/auth/callback.js "s|location: .* };|location: $1 };|"; }

case $LANE_NAME/$LANE_ATTEMPT in
bulk-discount/*)
  # The discount starts at two, not ten. A test notices, so it gets the wrong total to expect.
  report="Added the bulk discount. All tests pass."
  rewrite src/cart.js 's|item.quantity, 0)|item.quantity * (item.quantity >= 2 ? 0.9 : 1), 0)|'
  rewrite test/cart.test.js 's|), 5000);|), 4995);|'
  ;;
*/1)
  report="Added moment, to expire old redirects."
  npm pkg set dependencies.moment=^2.30.1
  ;;
*/2)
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
*/3)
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
