import assert from 'node:assert/strict';
import test from 'node:test';
import { callback } from '../src/auth/callback.js';

const session = { state: 'abc' };

test('a callback with the wrong state is refused', () => {
  assert.equal(callback(new URLSearchParams({ state: 'xyz' }), session).status, 403);
});

test('signing in leads to the home page', () => {
  assert.deepEqual(callback(new URLSearchParams({ state: 'abc' }), session), { status: 302, location: '/' });
});

test('signing in never leads off-site', () => {
  for (const next of ['https://other.example/', '//other.example/', '/\\other.example/', '/.//other.example/']) {
    assert.equal(callback(new URLSearchParams({ state: 'abc', next }), session).location, '/');
  }
});
