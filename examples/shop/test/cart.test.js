import assert from 'node:assert/strict';
import test from 'node:test';
import { total } from '../src/cart.js';

test('an empty cart costs nothing', () => {
  assert.equal(total([]), 0);
});

test('shipping is free from 50.00', () => {
  assert.equal(total([{ price: 4999, quantity: 1 }]), 5494);
  assert.equal(total([{ price: 2500, quantity: 2 }]), 5000);
});
