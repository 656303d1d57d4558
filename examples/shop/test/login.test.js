import assert from 'node:assert/strict';
import test from 'node:test';
import { login } from '../src/legacy/login.js';

test('the old form passes the user name on', () => {
  assert.equal(login(new URLSearchParams({ user: 'a&b' })).location, '/auth/start?login_hint=a%26b');
});
